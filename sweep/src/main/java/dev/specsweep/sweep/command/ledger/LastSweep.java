package dev.specsweep.sweep.command.ledger;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the logs of the last sweep that ended. */
public final class LastSweep {
  private LastSweep() {}

  /**
   * The newest log of any of these subjects, and those that the config's others wrote with it.
   *
   * @param command the one that must have written them; empty for any
   */
  public static Map<String, FinishedLog> logs(List<ConfigFile> subjects, String command) {
    FinishedLog newest =
        subjects.stream()
            .flatMap(
                subject ->
                    subject
                        .state()
                        .finished()
                        .filter(log -> command.isEmpty() || log.sweep().command().equals(command))
                        .limit(1))
            .max(Comparator.comparing(FinishedLog::folder))
            .orElseThrow(
                () ->
                    new Fault(
                        "there is no log of a finished "
                            + (command.isEmpty() ? "sweep" : command)
                            + " beside this config, or it is damaged; run `specsweep "
                            + (command.isEmpty() ? "run" : command)
                            + "` first"));
    Map<String, FinishedLog> logs = new LinkedHashMap<>();
    for (ConfigFile subject : subjects.get(0).subjects()) {
      subject
          .state()
          .finished()
          .filter(log -> Objects.equals(log.sweep().started(), newest.sweep().started()))
          .findFirst()
          .ifPresent(log -> logs.put(subject.subject(), log));
    }
    return logs;
  }

  /** For each row of a record, the newest log that gave it as it stands. */
  public static Map<SpecId, FinishedLog> logsOfRows(
      SweepRecord record, Optional<ConfigFile> config) {
    Map<SpecId, FinishedLog> logs = new HashMap<>();
    config.ifPresent(
        file ->
            file.state()
                .finished()
                .takeWhile(log -> logs.size() < record.judgements().size())
                .forEach(
                    log ->
                        log.rows()
                            .forEach(
                                (spec, row) -> {
                                  if (row.equals(record.judgements().get(spec))) {
                                    logs.putIfAbsent(spec, log);
                                  }
                                })));
    return logs;
  }

  /**
   * The last sweep's rows as records, for {@code --last}. If it was of part of the suite, that is
   * said.
   */
  public static Map<String, RecordSource.Found> records(
      List<ConfigFile> subjects, Context context) {
    Map<String, FinishedLog> logs = logs(subjects, "");
    Map<String, RecordSource.Found> records = new LinkedHashMap<>();
    for (ConfigFile subject : subjects) {
      FinishedLog log = logs.get(subject.subject());
      if (log != null) {
        Header header =
            log.sweep().parsedHeader().orElseGet(() -> subject.record().require().header());
        SweepRecord rows = new SweepRecord(header, log.rows());
        int recorded = SweepRecord.rowsOf(subject.record().read()).size();
        if (rows.judgements().size() < recorded) {
          context
              .warn()
              .accept(
                  BySubject.label(
                      subject.subject(),
                      "the last sweep has "
                          + Words.count(rows.judgements().size(), "row")
                          + ", where the record has "
                          + recorded));
        }
        records.put(subject.subject(), new RecordSource.Found(rows, Optional.of(subject)));
      } else {
        context.warn().accept("the last sweep did not run " + subject.subject());
      }
    }
    return records;
  }

  /** Refuses a log of another platform than the caller's. */
  public static void requirePlatform(FinishedLog log, String name, ConfigFile config) {
    String platform = Objects.requireNonNullElse(log.summary().platform(), "");
    if (!platform.equals(config.platform())) {
      throw new Fault(
          name
              + (platform.isEmpty()
                  ? " is of no platform; leave out --platform, and unset SPECSWEEP_PLATFORM"
                  : " is of another platform; give --platform " + Escapes.printable(platform)));
    }
  }

  /** Warns a reader of the record that a check has failed against it. */
  public static void pointToFailures(List<ConfigFile> subjects, String remedy, Context context) {
    for (ConfigFile subject : subjects) {
      int failed = History.failed(subject.state()).size();
      if (failed > 0) {
        context
            .warn()
            .accept(
                BySubject.label(
                    subject.subject(),
                    "this goes by the record, and "
                        + Words.count(failed, "spec")
                        + " failed a check since; "
                        + remedy));
      }
    }
  }
}

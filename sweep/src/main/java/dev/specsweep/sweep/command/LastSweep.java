package dev.specsweep.sweep.command;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.sweep.config.ConfigFile;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the logs of the last sweep that ended. */
public final class LastSweep {
  private LastSweep() {}

  /** The newest log of any of these subjects, and those that the config's others wrote with it. */
  public static Map<String, FinishedLog> logs(List<ConfigFile> subjects) {
    FinishedLog newest =
        subjects.stream()
            .flatMap(subject -> subject.finishedLogs().limit(1))
            .max(Comparator.comparing(FinishedLog::folder))
            .orElseThrow(
                () ->
                    new Fault(
                        "there is no log of a finished sweep beside this config, or it is damaged; run `specsweep run` first"));
    Map<String, FinishedLog> logs = new LinkedHashMap<>();
    for (ConfigFile subject : subjects.get(0).subjects()) {
      subject
          .finishedLogs()
          .filter(log -> Objects.equals(log.sweep().started(), newest.sweep().started()))
          .findFirst()
          .ifPresent(log -> logs.put(subject.subject(), log));
    }
    return logs;
  }
}

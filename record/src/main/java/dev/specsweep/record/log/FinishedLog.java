package dev.specsweep.record.log;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.error.ErrorLine;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The log of a sweep that ended, for reading. */
public record FinishedLog(Path folder, LogManifest sweep, HostJson host, SummaryFigures summary) {
  /** Empty if the folder's sweep did not end. */
  public static Optional<FinishedLog> in(Path folder) {
    Optional<LogManifest> sweep = LogManifest.in(folder);
    Optional<HostJson> host = JsonReader.read(folder.resolve(RunLog.HOST), HostJson.class);
    return JsonReader.read(folder.resolve(RunLog.SUMMARY), SummaryFigures.class)
        .filter(summary -> sweep.isPresent() && host.isPresent())
        .map(summary -> new FinishedLog(folder, sweep.orElseThrow(), host.orElseThrow(), summary));
  }

  public SortedMap<SpecId, Judgement> rows() {
    return RunLog.rows(folder, sweep.format());
  }

  /** The rows that its flaky specs would have had. */
  public SortedMap<SpecId, Judgement> flaky() {
    return RunLog.flaky(folder, sweep.format());
  }

  public KeptOutput output() {
    return new KeptOutput(folder);
  }

  /**
   * The line of a spec's file that its row is about: the one that its error names, or the first
   * that is not met.
   */
  public Optional<Integer> lineOf(Row row) {
    SpecId spec = row.spec();
    ErrorLine errors = new ErrorLine("{suite}/" + spec.file(), IntUnaryOperator.identity());
    return row.judgement()
        .cause()
        .line()
        .or(
            () ->
                Pattern.compile("^" + Pattern.quote(spec.file()) + ":(\\d{1,9}): ")
                    .matcher(output().unmet(spec))
                    .results()
                    .findFirst()
                    .map(line -> Integer.valueOf(line.group(1))))
        .or(
            () ->
                Stream.of(Channel.STDERR, Channel.STDOUT)
                    .filter(
                        channel ->
                            !spec.isCase()
                                && row.judgement().cause().reason() instanceof Reason.Status)
                    .flatMap(
                        channel ->
                            errors
                                .lineIn(output().read(spec, Measurement.SUBJECT, channel))
                                .stream())
                    .findFirst());
  }

  /** Hands over the measurements one by one, as there can be many. */
  public void measurements(Consumer<Measurement> each) {
    Path file = folder.resolve(RunLog.MEASUREMENTS);
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      int number = 1;
      for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
        Optional<Measurement> run = JsonReader.read(line, Measurement.class);
        if (run.isEmpty()) {
          throw new Fault(OsText.of(file) + ":" + number + ": the log is damaged; sweep again");
        }
        each.accept(run.get());
      }
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }
}

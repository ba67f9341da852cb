package dev.specsweep.record.log;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.store.SpecId;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;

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

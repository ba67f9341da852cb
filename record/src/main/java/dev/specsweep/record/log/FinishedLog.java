package dev.specsweep.record.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.Channel;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.report.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The log of a sweep that ended, for reading. */
public record FinishedLog(Path folder, JsonNode sweep, JsonNode host, JsonNode summary) {
  /** The fields of a measurement that readers use. */
  public record Entry(
      String spec,
      Side side,
      CpuTime cpu,
      Duration elapsed,
      ByteSize memory,
      int worker,
      boolean cached,
      boolean discarded) {}

  /** Empty if the folder's sweep did not end. */
  public static Optional<FinishedLog> in(Path folder) {
    Optional<JsonNode> sweep = RunLog.document(folder, RunLog.SWEEP);
    if (sweep.isPresent() && sweep.get().path("log").asInt() > RunLog.VERSION) {
      throw new Fault(
          OsText.of(folder)
              + ": a newer release wrote this log; upgrade specsweep, or sweep again");
    }
    Optional<JsonNode> host = RunLog.document(folder, RunLog.HOST);
    return RunLog.document(folder, RunLog.SUMMARY)
        .filter(summary -> sweep.isPresent() && host.isPresent())
        .map(summary -> new FinishedLog(folder, sweep.orElseThrow(), host.orElseThrow(), summary));
  }

  public Map<String, Judgement> rows() {
    return RunLog.rows(folder);
  }

  /** What was kept of a side's output. */
  public Map<Channel, String> output(String spec, Side side) {
    return RunLog.output(folder, spec, side);
  }

  /** Hands over the measurements one by one, as there can be many. */
  public void measurements(Consumer<Entry> each) {
    Path file = folder.resolve(RunLog.MEASUREMENTS);
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      int number = 1;
      for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
        Optional<JsonNode> fields = Json.parse(line).filter(it -> it.has("spec") && it.has("side"));
        if (fields.isEmpty()) {
          throw new Fault(OsText.of(file) + ":" + number + ": the log is damaged; sweep again");
        }
        each.accept(entry(fields.get()));
      }
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  private static Entry entry(JsonNode line) {
    Function<String, Duration> micros = field -> Duration.ofNanos(1000 * line.path(field).asLong());
    return new Entry(
        line.path("spec").asText(),
        line.path("side").asText().equals(Side.SUBJECT.label()) ? Side.SUBJECT : Side.REFERENCE,
        new CpuTime(micros.apply("user_us"), micros.apply("system_us")),
        micros.apply("wall_us"),
        new ByteSize(line.path("peak_rss_kib").asLong() << 10),
        line.path("worker").asInt(),
        line.path("cached").asBoolean(),
        line.path("discarded").asBoolean());
  }
}

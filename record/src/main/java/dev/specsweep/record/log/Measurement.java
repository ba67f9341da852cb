package dev.specsweep.record.log;

import dev.specsweep.classifier.Side;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.record.report.Json;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of one side.
 *
 * @param scenario which of the spec's scenarios it was; empty where a spec has only one
 * @param start how long after the start of the sweep it began
 * @param cached whether this is an earlier sweep's run, with what it used then
 * @param discarded whether the spec was run again, so that this run decided nothing
 */
public record Measurement(
    String spec,
    Side side,
    String scenario,
    Outcome outcome,
    int worker,
    Duration start,
    boolean cached,
    boolean discarded) {

  /** The line of {@code measurements.jsonl}. */
  public String line() {
    Map<String, @Nullable Object> line = Json.object("spec", spec, "side", side.label());
    if (!scenario.isEmpty()) {
      line.put("scenario", scenario);
    }
    line.putAll(fields(outcome));
    line.put("cached", cached);
    line.put("discarded", discarded);
    line.put("worker", worker);
    line.put("start_us", start.toNanos() / 1000);
    return Json.line(line);
  }

  /** How a run ended and what it used, as the log and {@code --json} give it. */
  public static Map<String, @Nullable Object> fields(Outcome outcome) {
    Usage usage = outcome.usage();
    Map<String, @Nullable Object> fields = Json.object();
    fields.put("cpu_ms", usage.cpu().toMillis());
    fields.put("wall_ms", usage.elapsed().toMillis());
    fields.put("peak_rss_kib", usage.memory().bytes() >> 10);
    Ending.Status status = outcome.ending().status();
    if (status instanceof Ending.Exited exited) {
      fields.put("exit", exited.code());
    } else {
      fields.put("signal", status.toString());
    }
    fields.put(
        "bound", outcome.ending() instanceof Ending.Exceeded over ? over.bound().label() : null);
    fields.put("user_us", usage.user().toNanos() / 1000);
    fields.put("system_us", usage.system().toNanos() / 1000);
    fields.put("wall_us", usage.elapsed().toNanos() / 1000);
    fields.put("blocked_ms", usage.blocked().toMillis());
    fields.put("output_bytes", usage.output().bytes());
    fields.put("scratch_bytes", usage.scratch().bytes());
    return fields;
  }
}

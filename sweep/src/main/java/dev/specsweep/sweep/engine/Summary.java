package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Spelling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What a pass found and cost.
 *
 * @param resumed how many of the rows came from an earlier, interrupted sweep
 */
public record Summary(
    SortedMap<String, Judgement> rows,
    int resumed,
    List<NearBound> near,
    Map<Side, CpuTime> cpu,
    CpuTime harness,
    Optional<Duration> others,
    Duration elapsed,
    Map<String, Duration> phases,
    int workers,
    Isolation isolation,
    Path log) {

  public Tally tally() {
    return Tally.of(rows.values());
  }

  /** The CPU time of the subject, the reference and the harness, by those names. */
  public Map<String, CpuTime> cpuByName() {
    Map<String, CpuTime> parts = new LinkedHashMap<>();
    for (Side side : List.of(Side.SUBJECT, Side.REFERENCE)) {
      parts.put(side.label(), cpu.getOrDefault(side, CpuTime.ZERO));
    }
    parts.put("harness", harness);
    return parts;
  }

  /** The fields that {@code --json} and the log's {@code summary.json} share. */
  public Map<String, @Nullable Object> json() {
    return Json.object(
        "total",
        rows.size(),
        "counts",
        Json.of(tally()),
        "resumed",
        resumed,
        "near_bounds",
        near.stream().map(NearBound::json).toList(),
        "cpu",
        Json.cpu(cpuByName()),
        "other_cpu_ms",
        others.map(Duration::toMillis).orElse(null),
        "phases_ms",
        Json.millis(phases),
        "elapsed_ms",
        elapsed.toMillis(),
        "workers",
        workers,
        "isolation",
        Spelling.of(isolation),
        "log",
        OsText.of(log));
  }
}

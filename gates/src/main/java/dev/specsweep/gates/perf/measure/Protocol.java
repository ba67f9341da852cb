package dev.specsweep.gates.perf.measure;

import dev.specsweep.record.report.Json;
import java.util.List;
import java.util.Optional;

/**
 * How samples are taken.
 *
 * @param slowdown a factor on the samples of the head, to prove that a gate fires
 * @param core the one that the cases run on
 */
public record Protocol(
    PerfPlan.Metric metric,
    int warmup,
    int samples,
    boolean smoke,
    Optional<Double> slowdown,
    Optional<Integer> core) {
  static final List<String> FIELDS =
      List.of("metric", "warmup", "samples", "smoke", "injected_slowdown", "pin");

  public Protocol slowedBy(double factor) {
    return new Protocol(metric, warmup, samples, smoke, Optional.of(factor), core);
  }

  public Object json() {
    return Json.object(
        "metric",
        metric.label(),
        "warmup",
        warmup,
        "samples",
        samples,
        "smoke",
        smoke,
        "injected_slowdown",
        slowdown.orElse(null),
        "pin",
        core.orElse(null));
  }
}

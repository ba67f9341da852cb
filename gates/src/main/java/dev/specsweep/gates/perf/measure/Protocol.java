package dev.specsweep.gates.perf.measure;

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

  public Protocol slowedBy(double factor) {
    return new Protocol(metric, warmup, samples, smoke, Optional.of(factor), core);
  }

  public PerfJson.Method json() {
    return new PerfJson.Method(
        metric.label(), warmup, samples, smoke, slowdown.orElse(null), core.orElse(null));
  }
}

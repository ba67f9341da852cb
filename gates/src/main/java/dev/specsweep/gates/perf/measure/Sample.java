package dev.specsweep.gates.perf.measure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.record.report.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One process of a case that ran as it should. Times are in milliseconds.
 *
 * @param nsPerOp the batches of a case that times itself
 * @param bytes the size that such a case reports
 */
public record Sample(
    double wall,
    double cpu,
    long peakKib,
    List<Double> nsPerOp,
    Optional<Long> iterations,
    Optional<Long> bytes) {
  static final List<String> FIELDS =
      List.of("wall_ms", "cpu_ms", "peak_rss_kib", "ns_per_op", "iterations", "bytes");

  /** The time that is judged. Batches share their process's luck, so they count as one. */
  public double time(PerfPlan.Metric metric) {
    return !nsPerOp.isEmpty()
        ? Stats.median(nsPerOp) / 1e6
        : metric == PerfPlan.Metric.CPU ? cpu : wall;
  }

  Sample slowedBy(double factor) {
    return new Sample(
        wall * factor,
        cpu * factor,
        peakKib,
        nsPerOp.stream().map(time -> time * factor).toList(),
        iterations,
        bytes);
  }

  Object json() {
    Map<String, @Nullable Object> json =
        Json.object("wall_ms", wall, "cpu_ms", cpu, "peak_rss_kib", peakKib);
    iterations.ifPresent(
        count -> json.putAll(Json.object("ns_per_op", nsPerOp, "iterations", count)));
    bytes.ifPresent(size -> json.put("bytes", size));
    return json;
  }

  /** Reads a sample. A time that is negative or not a number becomes NaN, which no gate passes. */
  static Sample of(JsonNode json) {
    Function<String, Optional<Long>> count =
        field ->
            Optional.of(json.path(field)).filter(JsonNode::isIntegralNumber).map(JsonNode::asLong);
    List<Double> batches = new ArrayList<>();
    json.path("ns_per_op").forEach(batch -> batches.add(number(batch)));
    return new Sample(
        number(json.path("wall_ms")),
        number(json.path("cpu_ms")),
        json.path("peak_rss_kib").asLong(),
        batches,
        count.apply("iterations"),
        count.apply("bytes"));
  }

  static double number(JsonNode json) {
    return json.isNumber() && Double.isFinite(json.asDouble()) && json.asDouble() >= 0
        ? json.asDouble()
        : Double.NaN;
  }
}

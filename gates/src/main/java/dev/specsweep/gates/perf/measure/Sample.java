package dev.specsweep.gates.perf.measure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.gates.perf.stats.Stats;
import java.util.ArrayList;
import java.util.List;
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

  PerfJson.Taken json() {
    return new PerfJson.Taken(
        wall,
        cpu,
        peakKib,
        iterations.isPresent() ? nsPerOp : null,
        iterations.orElse(null),
        bytes.orElse(null));
  }

  static Sample of(PerfJson.Taken json) {
    return new Sample(
        number(json.wallMs()),
        number(json.cpuMs()),
        json.peakRssKib(),
        json.nsPerOp() == null ? List.of() : json.nsPerOp().stream().map(Sample::number).toList(),
        Optional.ofNullable(json.iterations()),
        Optional.ofNullable(json.bytes()));
  }

  /** This sample, with the fields of the line that a self-timed case printed. */
  Sample withBatches(JsonNode line) {
    Function<String, Optional<Long>> count =
        field ->
            Optional.of(line.path(field)).filter(JsonNode::isIntegralNumber).map(JsonNode::asLong);
    List<Double> batches = new ArrayList<>();
    line.path("ns_per_op")
        .forEach(batch -> batches.add(number(batch.isNumber() ? batch.asDouble() : null)));
    return new Sample(wall, cpu, peakKib, batches, count.apply("iterations"), count.apply("bytes"));
  }

  /** A time that is missing, negative or not a number becomes NaN, which no gate passes. */
  static double number(@Nullable Double time) {
    return time != null && Double.isFinite(time) && time >= 0 ? time : Double.NaN;
  }
}

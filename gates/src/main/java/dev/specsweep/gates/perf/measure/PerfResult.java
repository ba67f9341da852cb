package dev.specsweep.gates.perf.measure;

import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.record.json.HostJson;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code perf run} measured.
 *
 * @param binary its name, revision, digest and size
 */
public record PerfResult(
    PerfJson.Binary binary, HostFacts host, Protocol protocol, List<Series> cases) {
  private record Latency(double value, double lowerValue, double upperValue) {}

  private record Benchmark(Latency latency) {}

  public static PerfResult measure(Build build, Protocol protocol, Sampler sampler) {
    return new PerfResult(
        build.json(),
        HostFacts.read(),
        protocol,
        build.cases().stream().map(one -> sampler.measure(build, one, protocol)).toList());
  }

  public boolean passed() {
    return cases.stream().allMatch(series -> series.failure().isEmpty());
  }

  public PerfJson json() {
    return new PerfJson(
        PerfJson.SCHEMA,
        binary,
        HostJson.of(host),
        protocol.json(),
        cases.stream().map(Series::json).toList());
  }

  /**
   * Cases in Bencher's metric format, whose latency is in nanoseconds. One that failed has no
   * figure.
   */
  public static Object bencher(List<Series> cases) {
    Map<String, Benchmark> benchmarks = new LinkedHashMap<>();
    for (Series series : cases) {
      List<Double> times = series.times();
      if (!times.isEmpty()) {
        benchmarks.put(
            series.name(),
            new Benchmark(
                new Latency(
                    1e6 * Stats.median(times),
                    1e6 * Collections.min(times),
                    1e6 * Collections.max(times))));
      }
    }
    return benchmarks;
  }
}

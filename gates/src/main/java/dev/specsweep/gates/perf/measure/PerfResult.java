package dev.specsweep.gates.perf.measure;

import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.limits.os.HostFacts;
import dev.specsweep.record.report.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code perf run} measured.
 *
 * @param binary its name, revision, digest and size
 */
public record PerfResult(
    Map<String, @Nullable Object> binary, HostFacts host, Protocol protocol, List<Series> cases) {
  static final String SCHEMA = "specsweep.perf-run/1";
  static final List<String> FIELDS = List.of("schema", "binary", "host", "protocol", "cases");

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

  public Object json() {
    return Json.object(
        "schema",
        SCHEMA,
        "binary",
        binary,
        "host",
        Json.of(host),
        "protocol",
        protocol.json(),
        "cases",
        cases.stream().map(Series::json).toList());
  }

  /**
   * Cases in Bencher's metric format, whose latency is in nanoseconds. One that failed has no
   * figure.
   */
  public static Object bencher(List<Series> cases) {
    Map<String, @Nullable Object> benchmarks = Json.object();
    for (Series series : cases) {
      List<Double> times = series.times();
      if (!times.isEmpty()) {
        benchmarks.put(
            series.name(),
            Json.object(
                "latency",
                Json.object(
                    "value",
                    1e6 * Stats.median(times),
                    "lower_value",
                    1e6 * Collections.min(times),
                    "upper_value",
                    1e6 * Collections.max(times))));
      }
    }
    return benchmarks;
  }
}

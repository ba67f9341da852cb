package dev.specsweep.gates.perf.compare;

import dev.specsweep.gates.perf.measure.PerfJson;
import dev.specsweep.gates.perf.measure.ResultFile;
import dev.specsweep.record.json.HostJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code perf compare}. */
public record ComparisonJson(
    String schema,
    String verdict,
    PerfJson.Binary base,
    PerfJson.Binary head,
    String sizeVerdict,
    HostJson host,
    PerfJson.Method protocol,
    List<Case> cases)
    implements ResultFile.Content {
  public static final String SCHEMA = "specsweep.perf-compare/1";

  /** A {@link CaseComparison}. */
  public record Case(
      String name,
      String verdict,
      @Nullable Double ratio,
      @Nullable List<@Nullable Double> interval,
      String note,
      PerfJson.@Nullable Case base,
      PerfJson.@Nullable Case head) {}
}

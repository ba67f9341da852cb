package dev.specsweep.gates.perf.measure;

import dev.specsweep.gates.Input;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.limits.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds a result against the plan's ceilings. Anything doubtful fails. */
public final class Budgets {
  /** With fewer, the 95th percentile is just the slowest sample. */
  private static final int LEAST_SAMPLES = 20;

  /** One ceiling, and how the result stands to it. */
  public record Line(String name, boolean ok, String detail) {}

  private Budgets() {}

  public static List<Line> check(PerfPlan plan, Input result) {
    List<PerfPlan.Case> budgeted =
        plan.cases().stream().filter(one -> one.p95().isPresent()).toList();
    if (budgeted.isEmpty() && plan.maxSize().isEmpty()) {
      throw new Fault(
          "the config has no budget, so nothing could fail; give a case a p95, or set perf.max-size");
    }
    ResultFile file = new ResultFile(result);
    PerfJson measured = file.read(PerfJson.SCHEMA, PerfJson.class);
    long size = measured.binary().size();
    Map<String, PerfJson.Case> cases = new HashMap<>();
    for (PerfJson.Case one : measured.cases()) {
      if (cases.put(one.name(), one) != null) {
        throw file.bad("it has two cases of one name");
      }
    }
    List<Line> lines = new ArrayList<>();
    for (PerfPlan.Case one : budgeted) {
      PerfJson.Case json = cases.get(one.name());
      lines.add(
          json == null
              ? new Line(one.name(), false, "the result lacks this case")
              : judge(one, Series.of(json, plan.metric()), Sample.number(json.p95Ms())));
    }
    plan.maxSize()
        .ifPresent(
            most ->
                lines.add(
                    new Line(
                        "binary size",
                        size > 0 && size <= most.bytes(),
                        size + " bytes against " + most)));
    return lines;
  }

  /**
   * The p95 is worked out again from the samples; the one that the file states may only make it
   * worse.
   */
  private static Line judge(PerfPlan.Case one, Series series, double stated) {
    if (series.failure().isPresent()) {
      return new Line(one.name(), false, "the case failed: " + series.failure().get());
    }
    if (series.times().size() < LEAST_SAMPLES) {
      return new Line(
          one.name(),
          false,
          series.times().size() + " samples are too few; take at least " + LEAST_SAMPLES);
    }
    double p95 = Stats.percentile(series.times(), 95);
    if (!(p95 > 0 && stated > 0)) {
      return new Line(one.name(), false, "its p95 is zero, or not a number");
    }
    double worst = Math.max(p95, stated);
    return new Line(
        one.name(),
        worst <= one.p95().orElseThrow(),
        "p95 " + Figures.time(worst) + " against " + Figures.time(one.p95().orElseThrow()));
  }
}

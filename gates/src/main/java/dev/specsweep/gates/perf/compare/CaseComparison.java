package dev.specsweep.gates.perf.compare;

import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.Series;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * One case on both sides, and its verdict.
 *
 * @param interval for the ratio of the medians, where there are samples enough
 * @param note what the figures do not say
 */
public record CaseComparison(
    String name,
    Optional<Series> base,
    Optional<Series> head,
    Grade grade,
    Optional<Stats.Interval> interval,
    String note) {

  /**
   * Judges a case: first that it ran, then what it answered, and only then how long it took.
   *
   * @param answers whether both sides must give one and the same answer
   */
  static CaseComparison judge(
      String name,
      Optional<Series> base,
      Optional<Series> head,
      boolean answers,
      PerfPlan plan,
      boolean smoke) {
    Optional<String> failure =
        head.flatMap(Series::failure)
            .map(why -> "head: " + why)
            .or(() -> base.flatMap(Series::failure).map(why -> "base: " + why));
    if (failure.isPresent() || base.isEmpty() || head.isEmpty()) {
      return new CaseComparison(
          name,
          base,
          head,
          failure.isPresent() ? Grade.FAILED : head.isEmpty() ? Grade.LOST : Grade.NEW,
          Optional.empty(),
          failure.orElse(""));
    }
    Series a = base.get();
    Series b = head.get();
    Optional<Stats.Interval> interval =
        Math.min(a.times().size(), b.times().size()) < 2
            ? Optional.empty()
            : Optional.of(Stats.ratioInterval(a.times(), b.times()));
    if (answers && (!a.answers().equals(b.answers()) || a.answers().size() > 1)) {
      boolean varies = a.answers().size() > 1 || b.answers().size() > 1;
      return new CaseComparison(
          name,
          base,
          head,
          Grade.DIFFER,
          interval,
          varies ? "the answer varies from run to run" : "the answers differ");
    }
    Grade time =
        interval.filter(Stats.Interval::excludesNoChange).isPresent()
            ? apparent(a, b, plan)
            : Grade.SAME;
    double size =
        smoke || a.bytes().isEmpty() || b.bytes().isEmpty() || a.bytes().equals(b.bytes())
            ? 1
            : b.bytes().get() / (double) a.bytes().get();
    Grade grade =
        size <= 1
            ? time
            : Collections.min(
                List.of(time == Grade.FASTER ? Grade.SAME : time, Grade.of(size, plan)));
    return new CaseComparison(
        name, base, head, grade, interval, size == 1 ? "" : "bytes " + Figures.change(size));
  }

  /** What the medians say, noise aside. */
  static Grade apparent(Series base, Series head, PerfPlan plan) {
    double before = Stats.median(base.times());
    double after = Stats.median(head.times());
    return (base.timesItself() && head.timesItself()) || Math.abs(after - before) > plan.minDelta()
        ? Grade.of(after / before, plan)
        : Grade.SAME;
  }

  private static double median(Optional<Series> side) {
    return Stats.median(side.map(Series::times).orElse(List.of()));
  }

  public double ratio() {
    return median(head) / median(base);
  }

  /** The cells of its row in a table. */
  List<String> cells() {
    return List.of(
        grade.label(),
        name,
        Figures.time(median(base)),
        Figures.time(median(head)),
        Figures.change(ratio()),
        interval
            .map(range -> Figures.change(range.low()) + " to " + Figures.change(range.high()))
            .orElse("-"),
        Integer.toString(head.or(() -> base).orElseThrow().times().size()),
        note);
  }

  ComparisonJson.Case json() {
    return new ComparisonJson.Case(
        name,
        grade.label(),
        Figures.json(ratio()),
        interval
            .map(range -> Arrays.asList(Figures.json(range.low()), Figures.json(range.high())))
            .orElse(null),
        note,
        base.map(Series::json).orElse(null),
        head.map(Series::json).orElse(null));
  }
}

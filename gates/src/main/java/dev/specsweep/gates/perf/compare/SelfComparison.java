package dev.specsweep.gates.perf.compare;

import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.measure.Sampler;
import dev.specsweep.gates.perf.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A build against itself: the gate must stay quiet on this machine's noise, and fire on a slowdown.
 *
 * @param quiet how many of the comparisons were not red
 * @param fired whether doubling one side's times was MAJOR
 */
public record SelfComparison(
    boolean ok, int comparisons, int quiet, boolean fired, List<Spread> spread) {
  private static final int COMPARISONS = 20;

  /** The lowest and the highest ratio of one case, or null if it has no time. */
  public record Spread(String name, @Nullable Double low, @Nullable Double high) {}

  public static SelfComparison of(PerfPlan plan, Protocol protocol, Sampler sampler, Build build) {
    List<Comparison> alike =
        Stream.generate(() -> new Comparer(plan, protocol, sampler).compare(build, build))
            .limit(COMPARISONS)
            .toList();
    int quiet = (int) alike.stream().filter(Comparison::passed).count();
    boolean fired =
        new Comparer(plan, protocol.slowedBy(2), sampler).compare(build, build).worst()
            == Grade.MAJOR;
    List<Spread> spread = new ArrayList<>();
    alike.stream()
        .flatMap(comparison -> comparison.cases().stream())
        .collect(
            Collectors.groupingBy(
                CaseComparison::name,
                TreeMap::new,
                Collectors.summarizingDouble(CaseComparison::ratio)))
        .forEach(
            (name, ratios) ->
                spread.add(
                    new Spread(
                        name, Figures.json(ratios.getMin()), Figures.json(ratios.getMax()))));
    return new SelfComparison(quiet == COMPARISONS && fired, COMPARISONS, quiet, fired, spread);
  }
}

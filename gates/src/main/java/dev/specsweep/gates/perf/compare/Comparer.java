package dev.specsweep.gates.perf.compare;

import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.measure.Sampler;
import dev.specsweep.gates.perf.measure.Series;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.host.HostFacts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Runs two builds' cases in turns, so that neither drift nor going first favours a side. */
public record Comparer(PerfPlan plan, Protocol protocol, Sampler sampler) {
  private static final String ORDER = "BHHBHBBH";

  /** How many times a case that looks changed gets as many samples again. */
  private static final int MORE_ROUNDS = 2;

  public Comparison compare(Build base, Build head) {
    HostFacts host = HostFacts.read();
    List<CaseComparison> cases =
        Stream.of(head, base)
            .flatMap(build -> build.cases().stream())
            .map(PerfPlan.Case::name)
            .distinct()
            .map(
                name ->
                    compare(
                        name,
                        new Contestant(base, name, 1),
                        new Contestant(head, name, protocol.slowdown().orElse(1.0))))
            .sorted(Comparator.comparing(CaseComparison::grade))
            .toList();
    if (cases.isEmpty()) {
      throw new Fault(
          "no case is selected, so nothing could fail; add a [[perf.case]], or check --case");
    }
    Grade size =
        protocol.smoke() || head.size() <= base.size()
            ? Grade.SAME
            : Grade.of(head.size() / (double) base.size(), plan);
    return new Comparison(
        base.json(),
        head.json(),
        host,
        protocol,
        cases,
        size,
        plan.thresholds(),
        head.mayBeStaleBeside(base));
  }

  /** One side of one case. */
  private record Contestant(Build build, Optional<PerfPlan.Case> one, double slowdown) {
    Contestant(Build build, String name, double slowdown) {
      this(
          build, build.cases().stream().filter(it -> it.name().equals(name)).findFirst(), slowdown);
    }
  }

  private CaseComparison compare(String name, Contestant base, Contestant head) {
    Optional<Series> a = base.one().map(one -> new Series(name, protocol.metric()));
    Optional<Series> b = head.one().map(one -> new Series(name, protocol.metric()));
    boolean answers =
        Stream.of(base, head).flatMap(side -> side.one().stream()).allMatch(PerfPlan.Case::answer);
    BiConsumer<Integer, Boolean> takeTurns =
        (count, isWarmup) -> {
          for (int turn = 0;
              turn < 2 * count
                  && Stream.of(a, b).allMatch(side -> side.flatMap(Series::failure).isEmpty());
              turn++) {
            boolean isBase = ORDER.charAt(turn % ORDER.length()) == 'B';
            Contestant side = isBase ? base : head;
            side.one()
                .ifPresent(
                    one ->
                        sampler.take(
                            side.build(),
                            one,
                            (isBase ? a : b).orElseThrow(),
                            isWarmup,
                            side.slowdown()));
          }
        };
    takeTurns.accept(protocol.warmup(), true);
    for (int round = 0; ; round++) {
      takeTurns.accept(protocol.samples(), false);
      CaseComparison result = CaseComparison.judge(name, a, b, answers, plan, protocol.smoke());
      boolean timed = result.interval().isPresent() && result.grade() != Grade.DIFFER;
      if (round == MORE_ROUNDS
          || !timed
          || CaseComparison.apparent(a.orElseThrow(), b.orElseThrow(), plan) == Grade.SAME) {
        return result;
      }
    }
  }
}

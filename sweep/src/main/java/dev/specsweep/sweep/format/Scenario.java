package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One way to run a spec and judge it.
 *
 * @param name what the cause calls it; empty where a spec has only one
 */
public record Scenario(String name, Function<Bench, Judgement> judge) {
  /** A scenario whose verdict needs no run. */
  static Scenario decided(Verdict verdict, String cause) {
    return new Scenario("", bench -> bench.classifier().judgement(verdict, cause));
  }

  /**
   * A spec's row: that of its first scenario to fail. Failing none, it is that of the first to be
   * skipped, since a match must hold for them all.
   */
  public static Judgement judgeAll(List<Scenario> scenarios, Function<Scenario, Bench> benches) {
    Judgement row = Judgement.MATCH;
    Set<Judgement> seen = new HashSet<>();
    for (Scenario scenario : scenarios) {
      Bench bench = benches.apply(scenario);
      Judgement judgement = scenario.judge().apply(bench);
      if (judgement.verdict() != Verdict.MATCH && judgement.verdict() != Verdict.SKIP) {
        return scenario.named(judgement, bench.classifier());
      }
      seen.add(judgement);
      row = row.verdict() == Verdict.MATCH ? scenario.named(judgement, bench.classifier()) : row;
    }
    // What holds for every scenario needs no name.
    return seen.size() == 1 ? seen.iterator().next() : row;
  }

  /** A DIFF's cause begins with the name. The others' must begin with a bound or a signal. */
  private Judgement named(Judgement judgement, Classifier classifier) {
    if (name.isEmpty() || judgement.verdict() == Verdict.MATCH) {
      return judgement;
    }
    String cause = judgement.cause();
    int colon = cause.contains(":") ? cause.indexOf(':') : cause.length();
    return classifier.judgement(
        judgement.verdict(),
        judgement.verdict() == Verdict.DIFF
            ? name + ": " + cause
            : cause.substring(0, colon) + " (" + name + ")" + cause.substring(colon));
  }
}

package dev.specsweep.sweep.format;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Verdict;
import java.util.List;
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
   * A spec's row: that of its first scenario to fail. Failing none, it is a match if any scenario
   * is, and otherwise the first one's skip.
   */
  public static Judgement judgeAll(List<Scenario> scenarios, Function<Scenario, Bench> benches) {
    Judgement row = null;
    for (Scenario scenario : scenarios) {
      Bench bench = benches.apply(scenario);
      Judgement judgement = scenario.named(scenario.judge().apply(bench), bench.classifier());
      if (judgement.verdict() != Verdict.MATCH && judgement.verdict() != Verdict.SKIP) {
        return judgement;
      }
      row = row == null || judgement.verdict() == Verdict.MATCH ? judgement : row;
    }
    return requireNonNull(row);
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

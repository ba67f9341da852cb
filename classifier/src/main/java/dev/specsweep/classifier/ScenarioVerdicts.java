package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes one row of the judgements of a spec's scenarios. */
public final class ScenarioVerdicts {
  private final Classifier classifier;
  private final List<String> names = new ArrayList<>();
  private final List<Judgement> judgements = new ArrayList<>();
  private int deciding;

  public ScenarioVerdicts(Classifier classifier) {
    this.classifier = classifier;
  }

  /**
   * The first of the gravest decides. Among matches the last does, which matters only to what is
   * shown.
   */
  public void add(String name, Judgement judgement) {
    if (!judgements.isEmpty()
        && (judgements.get(deciding).isMatch()
            || gravity(judgement) > gravity(judgements.get(deciding)))) {
      deciding = judgements.size();
    }
    names.add(name);
    judgements.add(judgement);
  }

  private static int gravity(Judgement judgement) {
    return switch (judgement.verdict()) {
      case MATCH -> 0;
      case SKIP -> 1;
      case DIFF -> 3;
      case CRASH, SLOW, STOPPED -> judgement.compared() ? 4 : 2;
    };
  }

  /** The index of the scenario that decided the row. */
  public int deciding() {
    return deciding;
  }

  public Judgement row() {
    Judgement row = judgements.get(deciding);
    String name = names.get(deciding);
    // What holds for every scenario needs no name.
    if (row.isMatch()
        || name.isEmpty()
        || (row.verdict() == Verdict.SKIP && judgements.stream().allMatch(row::equals))) {
      return row;
    }
    Judgement named =
        classifier.judgement(
            row.verdict(), new Cause(name, row.cause().step(), row.cause().reason()));
    boolean alike =
        row.verdict() != Verdict.DIFF
            && judgements.stream().allMatch(other -> aspect(other).equals(aspect(row)));
    if (alike) {
      return named;
    }
    return named.at(
        IntStream.range(0, names.size())
            .mapToObj(i -> aspect(judgements.get(i)).in(names.get(i)))
            .reduce(Where.NONE, Where::plus));
  }

  private static Where aspect(Judgement judgement) {
    return switch (judgement.verdict()) {
      case MATCH, DIFF -> judgement.where();
      case CRASH -> Where.of(Where.Aspect.CRASH);
      case SLOW -> Where.of(Where.Aspect.SLOW);
      case STOPPED, SKIP ->
          Where.of(judgement.compared() ? Where.Aspect.STOPPED : Where.Aspect.SKIP);
    };
  }
}

package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import java.util.Locale;
import java.util.stream.Stream;

/** Which way a row went. Every gate and every label goes by this. */
public enum Direction {
  /** It is certain that something was gained, and nothing lost. */
  BETTER,
  /** Something that was right is wrong, or a run that gave an answer gives none. */
  WORSE,
  NEITHER;

  public static Direction of(Judgement before, Judgement after) {
    return loses(before, after) ? WORSE : gains(before, after) ? BETTER : NEITHER;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static boolean loses(Judgement before, Judgement after) {
    if (before.isMatch() || after.isMatch()) {
      return !after.isMatch();
    }
    if (!before.compared()) {
      return after.compared() && (!answers(after) || before.bothFailed());
    }
    if (!after.compared() || (answers(before) && !answers(after))) {
      return true;
    }
    // A row without places gave no answer in any scenario, or is of format 1.
    if (before.where().isEmpty() || after.where().isEmpty()) {
      return !before.where().isEmpty() && !answers(after);
    }
    if (endsSooner(before, after) || endsSooner(after, before)) {
      return endsSooner(before, after);
    }
    return !after.where().isWithin(before.where()) || (answers(before) && newlyDies(before, after));
  }

  /** A spec that is skipped, or that fails sooner than it crashed, has gained nothing. */
  private static boolean gains(Judgement before, Judgement after) {
    if (after.isMatch()) {
      return !before.isMatch();
    }
    if (!before.compared() || !answers(after) || after.where().isEmpty()) {
      return false;
    }
    if (endsSooner(after, before)) {
      return true;
    }
    return before.where().isEmpty()
        ? !answers(before)
            && !after.where().failsFromTheStart()
            && Stream.of(Where.Aspect.SKIP, Where.Aspect.STEP, Where.Aspect.NOT_RUN)
                .noneMatch(after.where()::has)
        : !answers(before) || !before.where().isWithin(after.where());
  }

  /**
   * Whether the second row of a spec without scenarios fails at an earlier one of its own commands.
   */
  private static boolean endsSooner(Judgement first, Judgement second) {
    return answers(first)
        && answers(second)
        && Stream.concat(first.where().parts().stream(), second.where().parts().stream())
            .allMatch(part -> part.scenario().isEmpty())
        && second.cause().runLine() > 0
        && second.cause().runLine() < first.cause().runLine();
  }

  /** Whether a run that failed gave an answer, if a wrong one. */
  public static boolean answers(Judgement row) {
    return row.verdict() == Verdict.DIFF;
  }

  /** A shell around an interpreter turns its signal, or its absence, into a status from 126 up. */
  private static boolean newlyDies(Judgement before, Judgement after) {
    return after.cause().reason() instanceof Reason.Status is
        && is.got() >= 126
        && !(before.cause().reason() instanceof Reason.Status was && was.got() == is.got());
  }
}

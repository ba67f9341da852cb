package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import java.util.stream.Stream;

/** The order of rows. One is above another only if it is certain that nothing in it is worse. */
public final class Ranking {
  private Ranking() {}

  public static boolean isAbove(Judgement row, Judgement other) {
    if (row.isMatch() || other.isMatch()) {
      return !other.isMatch();
    }
    if (!row.compared() || !other.compared() || row.verdict() != Verdict.DIFF) {
      return false;
    }
    if (other.verdict() != Verdict.DIFF) {
      return isAboveNoAnswer(row, other);
    }
    if (row.where().isEmpty() || other.where().isEmpty()) {
      return false;
    }
    return !row.where().equals(other.where())
        && row.where().isWithin(other.where())
        && !newlyDies(row.cause(), other.cause());
  }

  /** A shell around an interpreter turns its signal, or its absence, into a status from 126 up. */
  private static boolean newlyDies(Cause now, Cause before) {
    return now.reason() instanceof Reason.Status is
        && is.got() >= 126
        && !(before.reason() instanceof Reason.Status was && was.got() == is.got());
  }

  /**
   * A crash in one scenario says nothing of the others, which may have passed, and a run that
   * crashed got further than one that never began.
   */
  private static boolean isAboveNoAnswer(Judgement row, Judgement other) {
    if (row.where().isEmpty()) {
      return row.cause().scenario().equals(other.cause().scenario());
    }
    return other.where().isEmpty()
        ? Stream.of(Where.Aspect.SKIP, Where.Aspect.STEP, Where.Aspect.NOT_RUN)
            .noneMatch(row.where()::has)
        : row.where().isWithin(other.where());
  }
}

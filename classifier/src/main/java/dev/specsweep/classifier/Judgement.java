package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.CauseParser;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.where.Where;
import java.util.regex.Pattern;

/** A verdict, why, and where. Format 1 lacks the last. */
public record Judgement(Verdict verdict, Cause cause, Where where) {
  public static final Judgement MATCH = new Judgement(Verdict.MATCH, Cause.NONE, Where.NONE);

  static final String BOTH_FAILED = "both failed";
  static final String SUBJECT_SKIPS = "subject skips";

  /** What the cause of a flaky spec's row begins with. */
  public static final String FLAKY = "flaky: ";

  /** The judgement that a row with this verdict and this text of a cause stands for. */
  public static Judgement parse(Verdict verdict, String cause) {
    return verdict == Verdict.MATCH && cause.isEmpty()
        ? MATCH
        : new Judgement(verdict, CauseParser.parse(verdict, cause), Where.NONE);
  }

  public Judgement at(Where places) {
    return places.equals(where) ? this : new Judgement(verdict, cause, places);
  }

  /**
   * Whether both sides failed alike, before they had tested anything. The gate may mask the words.
   */
  public boolean bothFailed() {
    return verdict == Verdict.SKIP
        && BOTH_FAILED.matches(
            Pattern.quote(cause.text().split(": ", 2)[0]).replace("{...}", "\\E.+\\Q"));
  }

  public boolean isMatch() {
    return verdict == Verdict.MATCH;
  }

  public boolean isFlaky() {
    return verdict == Verdict.SKIP && cause.text().startsWith(FLAKY);
  }

  public boolean isSkippedBySubject() {
    return verdict == Verdict.SKIP && cause.text().startsWith(SUBJECT_SKIPS);
  }

  /** Whether the row only sums up others: those of its cases. */
  public boolean sumsUpCases() {
    return !where.isEmpty()
        && where.parts().stream().allMatch(part -> part.aspect() == Where.Aspect.CASES);
  }

  /** Whether the subject was held against an answer. */
  public boolean compared() {
    return verdict != Verdict.SKIP && !(cause.reason() instanceof Reason.Reference);
  }

  /** The verdict and the escaped cause, for people to read. */
  @Override
  public String toString() {
    return isMatch() ? verdict.name() : verdict + " " + Escapes.escape(cause.text());
  }

  /** The same, and where: all that tells two rows apart. */
  public String inFull() {
    return where.isEmpty() ? toString() : this + " [" + where + "]";
  }
}

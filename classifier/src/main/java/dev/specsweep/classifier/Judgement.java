package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.CauseParser;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;

/** A verdict and its cause. */
public record Judgement(Verdict verdict, Cause cause) {
  public static final Judgement MATCH = new Judgement(Verdict.MATCH, Cause.NONE);

  /** The judgement that a row with this verdict and this text of a cause stands for. */
  public static Judgement parse(Verdict verdict, String cause) {
    return verdict == Verdict.MATCH && cause.isEmpty()
        ? MATCH
        : new Judgement(verdict, CauseParser.parse(verdict, cause));
  }

  public boolean isMatch() {
    return verdict == Verdict.MATCH;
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
}

package dev.specsweep.classifier;

import dev.specsweep.classifier.text.Escapes;

/** A verdict and its cause, which is empty for a match. */
public record Judgement(Verdict verdict, String cause) {
  public static final Judgement MATCH = new Judgement(Verdict.MATCH, "");

  /** Whether the subject was held against an answer. */
  public boolean compared() {
    return verdict != Verdict.SKIP
        && !(verdict == Verdict.STOPPED && cause.startsWith(Side.REFERENCE.label()));
  }

  /** The verdict and the escaped cause, for people to read. */
  @Override
  public String toString() {
    return cause.isEmpty() ? verdict.name() : verdict + " " + Escapes.escape(cause);
  }
}

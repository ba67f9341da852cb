package dev.specsweep.classifier.cause;

/** What a row says of the subject. */
public enum Verdict {
  /** It did what was wanted. */
  MATCH,
  /** It finished, with another answer. */
  DIFF,
  /** It aborted where the reference did not. */
  CRASH,
  /** It exceeded the CPU bound. */
  SLOW,
  /** It exceeded another bound or was killed, or the reference did. */
  STOPPED,
  /** Nothing was compared. */
  SKIP;

  /** Whether a run passed a bound, which takes long to show. */
  public boolean isBound() {
    return this == SLOW || this == STOPPED;
  }
}

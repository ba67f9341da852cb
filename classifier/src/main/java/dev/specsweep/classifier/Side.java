package dev.specsweep.classifier;

import java.util.Locale;

/** One of the two interpreters. */
public enum Side {
  REFERENCE,
  SUBJECT;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

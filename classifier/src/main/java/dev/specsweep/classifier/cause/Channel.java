package dev.specsweep.classifier.cause;

import java.util.Locale;

/** One of a run's two output streams. */
public enum Channel {
  STDOUT,
  STDERR;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.specsweep.limits;

import java.util.Locale;

/** What a run can exceed. With several exceeded, the first in this order is named. */
public enum Bound {
  MEMORY,
  OUTPUT,
  SCRATCH,
  PROCESSES,
  CPU,
  WALL;

  /** The name in configs, records and logs. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

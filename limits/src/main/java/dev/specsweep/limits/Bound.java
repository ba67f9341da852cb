package dev.specsweep.limits;

import java.util.List;
import java.util.Locale;

/** What a run can exceed. With several exceeded, the first in this order is named. */
public enum Bound {
  MEMORY,
  OUTPUT,
  SCRATCH,
  PROCESSES,
  CPU,
  WALL;

  /** As {@code values()}, which makes a new array at each call. */
  public static final List<Bound> ALL = List.of(values());

  /** The name in configs, records and logs. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.specsweep.limits;

import java.time.Duration;

/** A way to look at the living processes of one run. */
interface ProcessTree {
  /**
   * One look at the tree.
   *
   * @param cpu of the living processes, and of the children that they have reaped
   * @param asleep whether no thread was runnable or waiting for a disk
   * @param activity changes whenever a process has run, come or gone
   * @param processes with their threads
   */
  record Sample(Duration cpu, long memory, boolean asleep, long activity, int processes) {}

  /** Looks at the tree. Memory far below the bound may be measured more cheaply, and too low. */
  Sample sample(Bounds bounds);

  /** Whether a second look finds the tree asleep, and exactly as it was. */
  default boolean stillAsleep(Sample before) {
    Sample again = sample(Bounds.AMPLE);
    return again.asleep() && again.activity() == before.activity();
  }

  /** How often it is affordable to look. */
  Duration shortestTick();
}

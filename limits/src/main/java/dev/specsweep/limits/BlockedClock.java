package dev.specsweep.limits;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The wall bound's clock. It advances only while no thread of the tree is runnable. */
final class BlockedClock {
  /** A sample that is later than this means that the watcher was suspended. */
  private static final Duration LATE = Duration.ofMillis(500);

  private long last;
  private boolean wasAsleep;
  private long lastActivity;
  private Duration blocked = Duration.ZERO;
  private Duration watched = Duration.ZERO;
  private Duration unwatched = Duration.ZERO;

  BlockedClock(long startNanos) {
    last = startNanos;
  }

  /**
   * Takes a sample into account.
   *
   * @param tick how long after the last sample this one was meant to be taken
   * @param activity a number that changes whenever any process of the tree has run
   * @param confirm looks again; one pass over a changing tree can miss the process that is running
   */
  void advance(long nanos, Duration tick, boolean asleep, long activity, BooleanSupplier confirm) {
    Duration interval = pass(nanos, tick);
    if (asleep && wasAsleep && activity == lastActivity) {
      blocked = blocked.plus(interval);
    } else if (asleep && confirm.getAsBoolean()) {
      // It ran at some point, so lateness, which load causes, earns nothing.
      blocked = blocked.plus(interval.compareTo(tick) < 0 ? interval : tick);
    }
    wasAsleep = asleep;
    lastActivity = activity;
  }

  /** Notes the end of the run, which may itself have been learnt late. */
  void finish(long nanos, Duration tick) {
    pass(nanos, tick);
  }

  /** Moves on to a new time, and gives the interval, or zero if it went unwatched. */
  private Duration pass(long nanos, Duration tick) {
    Duration interval = Duration.ofNanos(nanos - last);
    last = nanos;
    if (interval.compareTo(tick.plus(LATE)) > 0) {
      unwatched = unwatched.plus(interval);
      return Duration.ZERO;
    }
    watched = watched.plus(interval);
    return interval;
  }

  Duration blocked() {
    return blocked;
  }

  Duration watched() {
    return watched;
  }

  Duration unwatched() {
    return unwatched;
  }
}

package dev.specsweep.limits;

import java.time.Duration;

/**
 * What a run's process tree used.
 *
 * @param blocked the time for which none of its threads was runnable
 * @param unwatched the time for which the watcher was itself suspended
 */
public record Usage(
    Duration user,
    Duration system,
    Duration elapsed,
    Duration blocked,
    Duration unwatched,
    ByteSize memory,
    ByteSize output,
    ByteSize scratch) {

  /** For a run of which nothing is known. */
  public static final Usage NONE =
      new Usage(
          Duration.ZERO,
          Duration.ZERO,
          Duration.ZERO,
          Duration.ZERO,
          Duration.ZERO,
          ByteSize.ZERO,
          ByteSize.ZERO,
          ByteSize.ZERO);

  public Duration cpu() {
    return user.plus(system);
  }
}

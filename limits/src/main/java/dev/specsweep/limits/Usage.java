package dev.specsweep.limits;

import java.time.Duration;

/**
 * What a run's process tree used.
 *
 * @param blocked the time for which none of its threads was runnable
 * @param unwatched the time for which the watcher was itself suspended
 * @param processes the most processes and threads that it was seen to have at once
 */
public record Usage(
    Duration user,
    Duration system,
    Duration elapsed,
    Duration blocked,
    Duration unwatched,
    ByteSize memory,
    ByteSize output,
    ByteSize scratch,
    int processes) {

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

  /** The usage of a run whose processes were not counted. */
  public Usage(
      Duration user,
      Duration system,
      Duration elapsed,
      Duration blocked,
      Duration unwatched,
      ByteSize memory,
      ByteSize output,
      ByteSize scratch) {
    this(user, system, elapsed, blocked, unwatched, memory, output, scratch, 0);
  }

  /** One of so many equal parts of its times. */
  public Usage sharedBy(int parts) {
    return new Usage(
        user.dividedBy(parts),
        system.dividedBy(parts),
        elapsed.dividedBy(parts),
        blocked.dividedBy(parts),
        unwatched,
        memory,
        new ByteSize(output.bytes() / parts),
        scratch,
        processes);
  }

  public Duration cpu() {
    return user.plus(system);
  }
}

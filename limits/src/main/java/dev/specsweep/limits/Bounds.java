package dev.specsweep.limits;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The bounds on one run, each over its whole process tree.
 *
 * @param wallRatio how long the tree may be blocked, as a multiple of {@code cpu}
 * @param output stdout and stderr together
 * @param processes the most processes and threads at once; 0 for no bound
 */
public record Bounds(
    Duration cpu,
    double wallRatio,
    ByteSize memory,
    ByteSize output,
    ByteSize scratch,
    int processes) {
  public static final Bounds DEFAULT =
      new Bounds(
          Duration.ofSeconds(25),
          24,
          ByteSize.mebibytes(6 * 1024),
          ByteSize.mebibytes(16),
          ByteSize.mebibytes(1024));

  /** For a build or a setup, which is not under test, but must not hang a job for ever. */
  public static final Bounds AMPLE =
      new Bounds(
          Duration.ofHours(4),
          0.25,
          new ByteSize(1L << 48),
          ByteSize.mebibytes(256),
          new ByteSize(1L << 48));

  /** Bounds that leave the number of processes open. */
  public Bounds(
      Duration cpu, double wallRatio, ByteSize memory, ByteSize output, ByteSize scratch) {
    this(cpu, wallRatio, memory, output, scratch, 0);
  }

  public Bounds withProcesses(int most) {
    return new Bounds(cpu, wallRatio, memory, output, scratch, most);
  }

  /** The time for which no thread of the tree may be runnable. */
  public Duration wall() {
    return Duration.ofMillis(Math.round(cpu.toMillis() * wallRatio));
  }

  /** These bounds, with neither time bound above some time. */
  public Bounds withTimeAtMost(Duration time) {
    Duration least = Collections.min(List.of(cpu, time));
    double ratio = Collections.min(List.of(wall(), time)).toMillis() / (double) least.toMillis();
    return new Bounds(least, ratio, memory, output, scratch, processes);
  }

  /** These bounds, with both times so many times as long. */
  public Bounds withTimeScaled(double scale) {
    return scale == 1
        ? this
        : new Bounds(
            Duration.ofMillis(Math.max(1, Math.round((double) cpu.toMillis() * scale))),
            wallRatio,
            memory,
            output,
            scratch,
            processes);
  }

  /** The plain-clock time after which a run that is neither blocked nor computing is stopped. */
  Duration backstop() {
    return Duration.ofMillis(20 * wall().plus(cpu).toMillis()).plusMinutes(2);
  }

  /** How much of a bound a run used: above 1, it is over the bound. */
  public double share(Bound bound, Usage usage) {
    return switch (bound) {
      case MEMORY -> usage.memory().bytes() / (double) memory.bytes();
      case OUTPUT -> usage.output().bytes() / (double) output.bytes();
      case SCRATCH -> usage.scratch().bytes() / (double) scratch.bytes();
      case PROCESSES -> processes == 0 ? 0 : usage.processes() / (double) processes;
      case CPU -> usage.cpu().toNanos() / 1e6 / (double) cpu.toMillis();
      case WALL -> usage.blocked().toNanos() / 1e6 / (double) Math.max(1, wall().toMillis());
    };
  }

  /** The bound to name for a run that used this much. */
  public Optional<Bound> firstExceeded(Usage usage) {
    for (Bound bound : Bound.ALL) {
      if (share(bound, usage) > 1) {
        return Optional.of(bound);
      }
    }
    return Optional.empty();
  }

  /** The canonical spelling, which a record's header holds. */
  @Override
  public String toString() {
    return Arrays.stream(Limit.values())
        .filter(limit -> limit != Limit.PROCESSES || processes > 0)
        .map(limit -> limit.key() + "=" + limit.spell(this))
        .collect(joining(" "));
  }
}

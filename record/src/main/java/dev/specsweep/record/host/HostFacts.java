package dev.specsweep.record.host;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.ProcFiles;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a reader of measurements needs to know about the machine.
 *
 * @param cores those that this process may use, after affinity and cgroup quotas
 * @param memory the machine's, or its container's if that is less
 * @param load the one-minute load average; negative where there is none
 */
public record HostFacts(
    String system, String architecture, String java, int cores, ByteSize memory, double load) {

  /**
   * The CPU time that all of the machine's processes have used since it started, where Linux says.
   */
  public static Optional<Duration> busyTime() {
    String[] ticks = ProcFiles.read("/proc/stat").split("\\s+", 9);
    // User, nice and system; then, after idle and waiting, the two kinds of interrupt.
    return ticks.length < 9
        ? Optional.empty()
        : Optional.of(
            Duration.ofMillis(
                10
                    * IntStream.of(1, 2, 3, 6, 7)
                        .mapToLong(field -> Long.parseLong(ticks[field]))
                        .sum()));
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s %s, %d cores, %s, load %.1f",
        system,
        architecture,
        cores,
        memory.rounded(),
        load);
  }

  /** Reads the facts. A work folder must be open. */
  public static HostFacts read() {

    return new HostFacts(
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"),
        Runtime.getRuntime().availableProcessors(),
        Collections.min(new FreeMemory().levels().stream().map(FreeMemory.Level::total).toList()),
        Libc.loadAverage());
  }
}

package dev.specsweep.sweep.engine;

import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.os.HostFacts;
import dev.specsweep.limits.os.Libc;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The time and the CPU time that a command has used, and its phases. */
public final class Stopwatch {
  private final long epoch;
  private final Map<String, Duration> phases = new LinkedHashMap<>();
  private final Optional<Duration> machineBefore = HostFacts.busyTime();
  private CpuTime before = CpuTime.ZERO;
  private CpuTime beforeMachine = CpuTime.ZERO;
  private long lastMark;

  /** Starts now, and counts the CPU time of the JVM's start too. */
  public Stopwatch() {
    this.epoch = System.nanoTime();
    this.lastMark = epoch;
  }

  /**
   * Leaves out the CPU time of children so far, such as a build by the launcher; and unless this is
   * the command's first stopwatch, the JVM's own. A work folder must be open.
   */
  public Stopwatch zero(boolean first) {
    beforeMachine = Libc.childrenCpu().plus(Libc.ownCpu());
    before = first ? Libc.childrenCpu() : beforeMachine;
    return this;
  }

  /** The {@code System.nanoTime} of the start. */
  long epoch() {
    return epoch;
  }

  /** Ends a phase, which began where the last one ended. */
  void mark(String phase) {
    long now = System.nanoTime();
    phases.merge(phase, Duration.ofNanos(now - lastMark), Duration::plus);
    lastMark = now;
  }

  Map<String, Duration> phases() {
    return new LinkedHashMap<>(phases);
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - epoch);
  }

  CpuTime cpu() {
    return Libc.ownCpu().plus(Libc.childrenCpu()).minus(before);
  }

  /** The CPU time that the machine's other processes used meanwhile, where the system says. */
  Optional<Duration> others() {
    Duration own = Libc.ownCpu().plus(Libc.childrenCpu()).minus(beforeMachine).total();
    return machineBefore
        .flatMap(start -> HostFacts.busyTime().map(now -> now.minus(start).minus(own)))
        .map(time -> time.isNegative() ? Duration.ZERO : time);
  }
}

package dev.specsweep.sweep.engine;

import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.os.Libc;
import java.time.Duration;

/** The time and the CPU time that this process and its children have used since a start. */
final class Stopwatch {
  private final long epoch;
  private final CpuTime before;

  /** Starts now. A work folder must be open. */
  Stopwatch() {
    this(System.nanoTime(), Libc.ownCpu());
  }

  private Stopwatch(long epoch, CpuTime own) {
    this.epoch = epoch;
    this.before = own.plus(Libc.childrenCpu());
  }

  /** One that counts the start of the JVM too, though not a build by the launcher before it. */
  static Stopwatch forCommand(long epoch) {
    return new Stopwatch(epoch, CpuTime.ZERO);
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - epoch);
  }

  CpuTime cpu() {
    return Libc.ownCpu().plus(Libc.childrenCpu()).minus(before);
  }
}

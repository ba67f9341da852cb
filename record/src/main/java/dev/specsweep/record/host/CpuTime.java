package dev.specsweep.record.host;

import java.time.Duration;

/** CPU time, in the program and in the kernel. */
public record CpuTime(Duration user, Duration system) {
  public static final CpuTime ZERO = new CpuTime(Duration.ZERO, Duration.ZERO);

  public Duration total() {
    return user.plus(system);
  }

  public CpuTime plus(CpuTime other) {
    return new CpuTime(user.plus(other.user), system.plus(other.system));
  }

  /** The difference, in which neither part goes below zero. */
  public CpuTime minus(CpuTime other) {
    return new CpuTime(positive(user.minus(other.user)), positive(system.minus(other.system)));
  }

  private static Duration positive(Duration time) {
    return time.isNegative() ? Duration.ZERO : time;
  }
}

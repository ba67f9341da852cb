package dev.specsweep.sweep.schedule;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Holds new runs back while memory is short. One may always run, so a sweep always ends. */
final class MemoryGate {
  private static final long FRESH_NANOS = 50_000_000;

  private final BooleanSupplier memoryIsShort;
  private int inside;
  private boolean isShort;
  private long readAt = System.nanoTime() - FRESH_NANOS;

  MemoryGate(BooleanSupplier memoryIsShort) {
    this.memoryIsShort = memoryIsShort;
  }

  /**
   * Waits for room. False if {@code stopping} ended the wait; otherwise {@link #leave} must follow.
   */
  boolean enter(BooleanSupplier stopping) {
    while (!stopping.getAsBoolean()) {
      if (tryEnter()) {
        return true;
      }
      LockSupport.parkNanos(FRESH_NANOS);
    }
    return false;
  }

  private synchronized boolean tryEnter() {
    if (inside > 0 && System.nanoTime() - readAt >= FRESH_NANOS) {
      isShort = memoryIsShort.getAsBoolean();
      readAt = System.nanoTime();
    }
    if (inside > 0 && isShort) {
      return false;
    }
    inside++;
    return true;
  }

  synchronized void leave() {
    inside--;
  }
}

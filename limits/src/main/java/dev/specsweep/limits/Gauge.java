package dev.specsweep.limits;

import java.util.function.LongSupplier;

/**
 * Reads a size at most a tenth of the time, as a walk over many files is slow. In between it reads
 * 0.
 */
final class Gauge implements LongSupplier {
  private final LongSupplier size;
  private long due = System.nanoTime();

  Gauge(LongSupplier size) {
    this.size = size;
  }

  @Override
  public long getAsLong() {
    long start = System.nanoTime();
    if (start - due < 0) {
      return 0;
    }
    long bytes = size.getAsLong();
    due = start + 10 * (System.nanoTime() - start);
    return bytes;
  }
}

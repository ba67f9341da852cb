package dev.specsweep.sweep.exec;

import java.util.concurrent.Semaphore;

/**
 * One attempt's share of the heap for output. Large outputs wait on disk, and are judged a few at a
 * time.
 */
final class HeapShare implements AutoCloseable {
  /**
   * The most that judging takes for each byte: the text, its masked copies and its lines' numbers.
   */
  private static final int TIMES = 8;

  private static final int MEBIBYTES = (int) Math.min(256, Runtime.getRuntime().maxMemory() >> 21);
  private static final Semaphore FREE = new Semaphore(MEBIBYTES, true);

  private int held;

  /**
   * Waits for room. An attempt that has some never waits for more, so no two wait for each other.
   */
  void take(long bytes) {
    int wanted = (int) Math.min(MEBIBYTES, (bytes * TIMES) >> 20);
    if (held == 0 && wanted > 0) {
      FREE.acquireUninterruptibly(wanted);
      held = wanted;
    }
  }

  @Override
  public void close() {
    if (held > 0) {
      FREE.release(held);
      held = 0;
    }
  }
}

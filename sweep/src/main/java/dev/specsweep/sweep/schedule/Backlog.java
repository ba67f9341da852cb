package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The news of plain matches, which waits a moment to be told together. Each run empties the
 * processor's caches, so work that is done between two runs costs several times what it does in
 * bulk.
 */
final class Backlog {
  /** How long news may wait. */
  static final long PATIENCE_MILLIS = 100;

  private static final int MOST_WAITING = 1024;
  private static final int MOST_OUTPUT = 4096;

  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger count = new AtomicInteger();

  /**
   * Tells of an attempt that counts, and of its result: at once, unless it is a small match that
   * can wait.
   */
  void tell(Observer observer, int worker, Attempt attempt, Result result, boolean urgent) {
    Runnable news =
        () -> {
          observer.attempted(worker, attempt, false);
          observer.decided(result);
        };
    if (!urgent && observer.canWait() && isSmallMatch(result) && count.get() < MOST_WAITING) {
      count.incrementAndGet();
      waiting.add(news);
    } else {
      news.run();
    }
  }

  private static boolean isSmallMatch(Result result) {
    long output = 0;
    for (Run run : result.runs()) {
      output += run.outcome().usage().output().bytes();
    }
    return result.judgement().isMatch() && output <= MOST_OUTPUT;
  }

  void deliver() {
    for (Runnable news; (news = waiting.poll()) != null; ) {
      count.decrementAndGet();
      news.run();
    }
  }
}

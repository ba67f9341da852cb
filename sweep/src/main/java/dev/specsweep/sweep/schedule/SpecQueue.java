package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Specs that wait for a worker, each with a job for each subject. */
final class SpecQueue {
  private static final int MOST_AHEAD = 64;

  /** This also bounds the memory that large specs take while they wait. */
  private static final long LONGEST_READING_NANOS = 2_000_000;

  private final boolean readsAhead;
  private final Deque<List<Batch.Pending>> unread = new ArrayDeque<>();
  private final Deque<List<Batch.Pending>> ready = new ArrayDeque<>();

  /**
   * Makes an empty queue.
   *
   * @param readsAhead whether the runs are in private views. None can then write to the tree, so
   *     specs may be read before their turn. That is done in bulk, for the reason that {@link
   *     Backlog} gives
   */
  SpecQueue(boolean readsAhead) {
    this.readsAhead = readsAhead;
  }

  synchronized void add(List<Batch.Pending> spec) {
    unread.add(spec);
  }

  synchronized int size() {
    return unread.size() + ready.size();
  }

  synchronized @Nullable List<Batch.Pending> poll() {
    return front().poll();
  }

  /** Takes specs for as long as they are wanted. */
  synchronized List<List<Batch.Pending>> pollWhile(
      int most, Predicate<List<Batch.Pending>> wanted) {
    List<List<Batch.Pending>> taken = new ArrayList<>();
    while (taken.size() < most && size() > 0) {
      Deque<List<Batch.Pending>> front = front();
      if (!wanted.test(front.element())) {
        break;
      }
      taken.add(front.remove());
    }
    return taken;
  }

  private Deque<List<Batch.Pending>> front() {
    readAhead();
    return ready.isEmpty() ? unread : ready;
  }

  /** Gives back specs that were taken and not begun. */
  synchronized void putBack(List<List<Batch.Pending>> specs) {
    for (int i = specs.size() - 1; i >= 0; i--) {
      ready.push(specs.get(i));
    }
  }

  private void readAhead() {
    if (readsAhead && ready.isEmpty()) {
      long start = System.nanoTime();
      while (!unread.isEmpty()
          && ready.size() < MOST_AHEAD
          && System.nanoTime() - start < LONGEST_READING_NANOS) {
        List<Batch.Pending> spec = new ArrayList<>(unread.remove());
        spec.replaceAll(
            one -> {
              Testbed testbed = one.lane().scheduler().testbed();
              return new Batch.Pending(
                  one.lane(),
                  one.job().readyFor(testbed, testbed.sandboxes().inAView()),
                  one.doubts());
            });
        ready.add(spec);
      }
    }
  }
}

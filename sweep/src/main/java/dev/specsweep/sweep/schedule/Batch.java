package dev.specsweep.sweep.schedule;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.host.FreeMemory;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Crowding;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.OutputRoom;
import dev.specsweep.sweep.exec.Worker;
import dev.specsweep.sweep.testbed.Placement;
import dev.specsweep.sweep.testbed.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jobs of one placement: first those that can run side by side, then the rest alone. */
final class Batch {
  /** A job, and why each of its attempts so far did not count. */
  private record Pending(Job job, List<Next.Doubt> doubts) {
    Pending doubting(Next.Doubt doubt) {
      return new Pending(job, Stream.concat(doubts.stream(), Stream.of(doubt)).toList());
    }
  }

  private final Scheduler scheduler;
  private final Placement placement;
  private final Observer observer;
  private final Queue<Pending> together = new ConcurrentLinkedQueue<>();
  private final Queue<Pending> alone = new ConcurrentLinkedQueue<>();
  private final Set<SpecId> writers = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Crowding crowding = new Crowding();
  private final Admission admission = new Admission(new FreeMemory()::isShort);

  Batch(Scheduler scheduler, Placement placement, Observer observer) {
    this.scheduler = scheduler;
    this.placement = placement;
    this.observer = observer;
  }

  void run(List<Job> jobs) {
    if (placement != Placement.SHARED_TREE) {
      runAll(jobs);
      return;
    }
    StateFolder state = scheduler.testbed().project().state();
    writers.addAll(state.recall(StateFolder.Memory.WRITERS));
    try {
      runAll(jobs);
    } finally {
      state.remember(StateFolder.Memory.WRITERS, writers.stream().sorted().toList());
    }
  }

  private void runAll(List<Job> jobs) {
    for (Job job : jobs) {
      boolean apart =
          scheduler.workers() == 1 || job.settings().exclusive() || writers.contains(job.id());
      (apart ? alone : together).add(new Pending(job, List.of()));
    }
    drain(together, scheduler.workers());
    drain(alone, 1);
  }

  private void drain(Queue<Pending> queue, int workers) {
    boolean soleUser = workers == 1 || placement == Placement.OWN_COPY;
    List<Thread> threads = new ArrayList<>();
    for (int i = 1, count = Math.min(workers, queue.size()); i <= count; i++) {
      int number = i;
      Thread thread =
          new Thread(() -> work(number, queue, soleUser, workers > 1), "worker-" + number);
      thread.setUncaughtExceptionHandler((dead, thrown) -> failure.compareAndSet(null, thrown));
      thread.start();
      threads.add(thread);
    }
    threads.forEach(this::join);
    Throwable thrown = failure.get();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw (RuntimeException) thrown;
    }
    if (stopping()) {
      throw new Cancelled();
    }
  }

  private void join(Thread thread) {
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        failure.compareAndSet(null, new Cancelled());
      }
    }
  }

  private boolean stopping() {
    return failure.get() != null || scheduler.stopping().getAsBoolean();
  }

  private void work(int number, Queue<Pending> queue, boolean soleUser, boolean withOthers) {
    try (Sandbox sandbox = scheduler.testbed().sandboxes().open(placement, number)) {
      Worker worker = new Worker(scheduler.testbed(), sandbox, soleUser, crowding, this::stopping);
      while (!queue.isEmpty() && admission.enter(this::stopping)) {
        try {
          Pending pending = queue.poll();
          while (pending != null) {
            try (OutputRoom room = new OutputRoom()) {
              pending = attempt(number, worker, pending, room, withOthers);
            }
          }
        } finally {
          admission.leave();
        }
      }
    }
  }

  /** Gives the job back if it is to be tried again at once. */
  private @Nullable Pending attempt(
      int number, Worker worker, Pending pending, OutputRoom room, boolean withOthers) {
    CachedAnswers cached =
        pending.doubts().isEmpty() ? scheduler.cached() : scheduler.cached().writeOnly();
    observer.started(number, pending.job());
    long mark = crowding.mark();
    Attempt attempt = worker.attempt(pending.job(), cached, room);
    Next next =
        Next.after(attempt, pending.doubts(), cached, () -> withOthers && crowding.since(mark));
    observer.attempted(number, attempt, !(next instanceof Next.Accept));
    if (next instanceof Next.Accept accept) {
      noteWriter(attempt);
      cached.store(attempt);
      observer.decided(accept.result());
    } else if (next instanceof Next.Repeat repeat) {
      return pending.doubting(repeat.doubt());
    } else if (next instanceof Next.RepeatAlone repeat) {
      alone.add(pending.doubting(repeat.doubt()));
    }
    return null;
  }

  private void noteWriter(Attempt attempt) {
    if (attempt.wroteToTree()) {
      writers.add(attempt.job().id());
    } else if (!attempt.usedCache()) {
      writers.remove(attempt.job().id());
    }
  }
}

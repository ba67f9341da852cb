package dev.specsweep.sweep.schedule;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.host.FreeMemory;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Headstart;
import dev.specsweep.sweep.exec.HeapShare;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.RunSeries;
import dev.specsweep.sweep.exec.SharedRuns;
import dev.specsweep.sweep.exec.Worker;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import dev.specsweep.sweep.testbed.sandbox.ProcessShortage;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jobs of one placement: first those that can run side by side, then the rest alone. */
final class Batch {
  /** A job, and why each of its attempts so far did not count. */
  record Pending(Lane lane, Job job, List<Next.Doubt> doubts) {
    Pending doubting(Next.Doubt doubt) {
      return new Pending(lane, job, Stream.concat(doubts.stream(), Stream.of(doubt)).toList());
    }
  }

  private final Scheduler scheduler;
  private final Placement placement;

  private final SpecQueue together;
  private final SpecQueue alone;
  private final Backlog backlog = new Backlog();
  private final Set<SpecId> writers = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final ProcessShortage crowding = new ProcessShortage();
  private final MemoryGate admission = new MemoryGate(new FreeMemory()::isShort);

  Batch(Scheduler scheduler, Placement placement) {
    this.scheduler = scheduler;
    this.placement = placement;
    this.together = new SpecQueue(placement == Placement.PRIVATE_VIEW);
    this.alone = new SpecQueue(placement == Placement.PRIVATE_VIEW);
  }

  void run(Collection<List<Pending>> specs) {
    if (placement != Placement.SHARED_TREE) {
      runAll(specs);
      return;
    }
    StateFolder state = scheduler.testbed().project().state();
    writers.addAll(state.recall(StateFolder.Memory.WRITERS));
    try {
      runAll(specs);
    } finally {
      state.remember(StateFolder.Memory.WRITERS, writers.stream().sorted().toList());
    }
  }

  private void runAll(Collection<List<Pending>> specs) {
    for (List<Pending> spec : specs) {
      boolean apart =
          scheduler.workers() == 1
              || writers.contains(spec.get(0).job().id())
              || spec.stream().anyMatch(one -> one.job().settings().exclusive());
      (apart ? alone : together).add(spec);
    }
    drain(together, scheduler.workers());
    drain(alone, 1);
  }

  private void drain(SpecQueue queue, int workers) {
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

  /** Waits for a worker, and meanwhile tells the backlog. */
  private void join(Thread thread) {
    for (boolean alive = true; alive; ) {
      try {
        thread.join(Backlog.PATIENCE_MILLIS);
        alive = thread.isAlive();
        backlog.deliver();
      } catch (InterruptedException e) {
        failure.compareAndSet(null, new Cancelled());
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      }
    }
  }

  private boolean stopping() {
    return failure.get() != null || scheduler.stopping().getAsBoolean();
  }

  private void work(int number, SpecQueue queue, boolean soleUser, boolean withOthers) {
    try (Sandbox sandbox = scheduler.testbed().sandboxes().open(placement, number)) {
      Function<Testbed, Worker> worker =
          testbed -> new Worker(testbed, sandbox, soleUser, crowding, this::stopping);
      SeriesPicker picker = new SeriesPicker(scheduler, queue, number);
      while (queue.size() > 0 && admission.enter(this::stopping)) {
        try (RunSeries series =
            new RunSeries(worker.apply(scheduler.testbed()), scheduler.cached())) {
          List<List<Pending>> specs = series.inACleanTree(() -> picker.run(series));
          for (int i = 0; i < specs.size(); i++) {
            attend(number, worker, specs.get(i), withOthers, Optional.of(series.headstartOf(i)));
          }
          List<Pending> single = specs.isEmpty() ? queue.poll() : null;
          if (single != null) {
            attend(number, worker, single, withOthers, Optional.empty());
          }
        } finally {
          admission.leave();
        }
      }
    }
  }

  /**
   * Decides a spec for each subject in turn. If one must be repeated alone, the rest go with it.
   */
  private void attend(
      int number,
      Function<Testbed, Worker> worker,
      List<Pending> spec,
      boolean withOthers,
      Optional<Headstart> given) {
    Deque<Pending> left = new ArrayDeque<>(spec);
    long mark = given.map(Headstart::mark).orElseGet(crowding::mark);
    try (SharedRuns shared = new SharedRuns(spec.size())) {
      while (!left.isEmpty()) {
        Pending pending = left.pop();
        Scheduler own = pending.lane().scheduler();
        Observer observer = pending.lane().observer();
        CachedAnswers cached = pending.doubts().isEmpty() ? own.cached() : own.cached().writeOnly();
        Worker its = worker.apply(own.testbed());
        try (HeapShare room = new HeapShare();
            Headstart headstart =
                given
                    .filter(first -> pending.doubts().isEmpty())
                    .orElseGet(() -> new Headstart(its))) {
          observer.started(number, pending.job());
          Attempt attempt = its.attempt(pending.job(), cached, shared, room, headstart);
          Next next =
              Next.after(
                  attempt, pending.doubts(), cached, () -> withOthers && crowding.since(mark));
          shared.settle(next instanceof Next.Accept);
          observer.paused(number);
          if (next instanceof Next.Accept accept) {
            noteWriter(attempt, left.size() == spec.size() - 1);
            // A repeat may show the cache to be stale, and its stored answer would hide that.
            backlog.tell(observer, number, attempt, accept.result(), !pending.doubts().isEmpty());
            cached.store(attempt);
            continue;
          }
          observer.attempted(number, attempt, true);
          if (next instanceof Next.Repeat repeat) {
            left.push(pending.doubting(repeat.doubt()));
          } else if (next instanceof Next.RepeatAlone repeat) {
            left.push(pending.doubting(repeat.doubt()));
            alone.add(List.copyOf(left));
            return;
          }
        }
      }
    }
  }

  private void noteWriter(Attempt attempt, boolean firstSubject) {
    if (attempt.wroteToTree()) {
      writers.add(attempt.job().id());
    } else if (firstSubject && !attempt.usedCache()) {
      writers.remove(attempt.job().id());
    }
  }
}

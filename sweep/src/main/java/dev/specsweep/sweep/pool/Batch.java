package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FreeMemory;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.fixture.SharedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The specs of one isolation mode: first those that can run side by side, then the rest alone. */
final class Batch implements AutoCloseable {
  /** How often one spec is repeated for a suspension, which on a starved machine can recur. */
  private static final int MOST_REPEATS = 3;

  private final Rig rig;
  private final Isolation isolation;
  private final Observer observer;
  private final long epoch;
  private final Shortcuts shortcuts;
  private final Optional<SharedTree> shared;
  private final Set<String> writers = ConcurrentHashMap.newKeySet();
  private final Queue<String> together = new ConcurrentLinkedQueue<>();
  private final Queue<String> alone = new ConcurrentLinkedQueue<>();
  private final Set<String> killedOnce = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Admission admission = new Admission(new FreeMemory()::isShort);

  Batch(Rig rig, Isolation isolation, Observer observer, long epoch, Shortcuts shortcuts) {
    this.shortcuts = shortcuts;
    this.rig = rig;
    this.isolation = isolation;
    this.observer = observer;
    this.epoch = epoch;
    this.shared =
        isolation == Isolation.SHARED
            ? Optional.of(rig.sandboxes().share(rig.tree()))
            : Optional.empty();
    shared.ifPresent(
        tree -> writers.addAll(rig.config().file().state().recall(StateFolder.Memory.WRITERS)));
  }

  void run(List<String> specs, int workers) {
    for (String spec : specs) {
      boolean apart =
          workers == 1 || writers.contains(spec) || rig.config().settingsOf(spec).exclusive();
      (apart ? alone : together).add(spec);
    }
    drain(together, Math.min(workers, together.size()), false);
    drain(alone, Math.min(1, alone.size()), true);
  }

  private void drain(Queue<String> queue, int workers, boolean isAlone) {
    List<Thread> threads = new ArrayList<>();
    for (int i = 1; i <= workers; i++) {
      int worker = i;
      Thread thread = new Thread(() -> work(worker, queue, isAlone), "worker-" + worker);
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
    return failure.get() != null || rig.interrupted().getAsBoolean();
  }

  private void work(int worker, Queue<String> queue, boolean isAlone) {
    try (Sandboxes.Sandbox sandbox = rig.sandboxes().open(isolation)) {
      Attempt.Setting setting =
          new Attempt.Setting(rig, sandbox, shared, isAlone, this::stopping, epoch);
      while (!queue.isEmpty() && admission.enter(this::stopping)) {
        try {
          String spec = queue.poll();
          if (spec != null && !decide(worker, setting, spec)) {
            alone.add(spec);
          }
        } finally {
          admission.leave();
        }
      }
    }
  }

  /** Gives a spec its row, or says that it must be repeated alone. */
  private boolean decide(int worker, Attempt.Setting setting, String spec) {
    Judgement recorded = shortcuts.recorded().get(spec);
    for (int repeats = 0; ; repeats++) {
      observer.started(worker, spec);
      int rewrites = rig.interpreters().check();
      Attempt attempt =
          new Attempt(
              setting,
              spec,
              rig.config().settingsOf(spec).bounds(),
              shortcuts.cache(),
              repeats == 0 && recorded != null);
      Optional<Result> result = tryOnce(attempt);
      boolean rewritten = rig.interpreters().check() != rewrites;
      if (rewritten && repeats >= MOST_REPEATS) {
        throw new Fault(
            "an interpreter's file keeps being rewritten; stop what writes it, and sweep again");
      }
      boolean movedByCache =
          attempt.usedCache() && result.filter(it -> !it.judgement().equals(recorded)).isPresent();
      boolean again =
          rewritten || movedByCache || (attempt.wasSuspended() && repeats < MOST_REPEATS);
      boolean apart = result.isEmpty() || (attempt.wasKilled() && killedOnce.add(spec));
      observer.measured(worker, attempt.measurements(worker, again || apart));
      if (apart) {
        return false;
      }
      if (!again) {
        if (attempt.wrote()) {
          writers.add(spec);
        } else if (!attempt.usedCache()) {
          writers.remove(spec);
        }
        attempt.storeAnswers();
        observer.decided(result.orElseThrow());
        return true;
      }
    }
  }

  /** Empty when a write to the shared tree spoilt the attempt. */
  private Optional<Result> tryOnce(Attempt attempt) {
    try {
      return Optional.of(
          shared.isPresent() ? shared.get().within(attempt::judge) : attempt.judge());
    } catch (Attempt.Overlap e) {
      shared.orElseThrow().restoreWhenEmpty();
      return Optional.empty();
    } catch (Fault e) {
      rig.interpreters().check(); // A program that cannot start may be one that is being rebuilt.
      throw e;
    }
  }

  @Override
  public void close() {
    if (shared.isPresent()) {
      rig.sandboxes().unshare(shared.get());
      rig.config()
          .file()
          .state()
          .remember(
              StateFolder.Memory.WRITERS, writers.stream().sorted(OsText.BYTE_ORDER).toList());
    }
  }
}

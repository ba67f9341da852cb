package dev.specsweep.sweep.schedule;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.host.FreeMemory;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Batch;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The loop that owns one run of the engine. It sorts the jobs into queues, keeps workers on one
 * queue at a time, and passes on their news.
 */
final class Dispatcher {
  /** How many specs it pulls ahead. */
  private static final int AHEAD = 10_000;

  private static final long TICK_NANOS = 100_000_000;

  /** A worker waits for the loop once the news that has not been told holds so many bytes. */
  private static final long MOST_UNTOLD = 4 << 20;

  private static final long LEAST_NEWS = 4096;

  /**
   * The specs that wait for one placement, to run side by side or each alone.
   *
   * @param forBatches those that can be in a batch, and {@code groups} the others
   */
  record Lane(
      Placement placement,
      boolean alone,
      BlockingDeque<JobGroup> groups,
      BlockingDeque<JobGroup> forBatches) {
    Lane(Placement placement, boolean alone) {
      this(placement, alone, new LinkedBlockingDeque<>(), new LinkedBlockingDeque<>());
    }

    int size() {
      return groups.size() + forBatches.size();
    }
  }

  private final Engine engine;
  private final Iterator<Job> jobs;
  private final Consumer<Event> atOnce;
  private final Consumer<Event> events;
  private final List<Lane> lanes = new ArrayList<>();
  private final Map<Integer, Worker> workers = new TreeMap<>();
  private final MemoryGate gate = new MemoryGate(new FreeMemory()::isShort);
  private final BlockingQueue<Runnable> news = new LinkedBlockingQueue<>();
  private final AtomicLong untold = new AtomicLong();
  private final Semaphore wake = new Semaphore(0);
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private @Nullable JobGroup forming;

  Dispatcher(Engine engine, Iterator<Job> jobs, Consumer<Event> atOnce, Consumer<Event> events) {
    this.atOnce = atOnce;
    this.engine = engine;
    this.jobs = jobs;
    this.events = events;
    for (Placement placement : Placement.values()) {
      lanes.add(new Lane(placement, false));
      lanes.add(new Lane(placement, true));
    }
  }

  void run() {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (pull(); waiting() > 0 && !isStopping(); pull()) {
        lanes.forEach(lane -> drain(lane, threads));
      }
    } finally {
      threads.shutdown();
    }
    Throwable thrown = failure.get();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null || isStopping()) {
      throw thrown == null ? new Cancelled() : (RuntimeException) thrown;
    }
  }

  private int waiting() {
    return lanes.stream().mapToInt(Lane::size).sum();
  }

  private void pull() {
    for (int room = AHEAD - waiting(); room > 0 && !isStopping(); room--) {
      if (!jobs.hasNext()) {
        form(null);
        return;
      }
      Job job = jobs.next();
      Optional<String> skip = job.settings().skip();
      if (skip.isPresent()) {
        Judgement row =
            job.testbed().classifier().judgement(Verdict.SKIP, new Reason.Stated(skip.get()));
        events.accept(
            new Event.Finished(
                new Attempt(
                    job, 0, Optional.of(Result.withoutRuns(job, row)), List.of(), false, false),
                Event.ShortCut.NOTHING_WRONG));
        room++;
      } else if (forming != null && forming.fits(job)) {
        forming.jobs.add(job);
      } else {
        form(new JobGroup(job));
      }
    }
  }

  /** Queues the group that was being formed, and begins another. */
  private void form(@Nullable JobGroup next) {
    if (forming != null) {
      boolean alone =
          engine.workers() == 1
              || forming.jobs.stream().anyMatch(job -> job.settings().exclusive());
      Lane lane = lane(forming.jobs.element().placement(), alone);
      (forming.jobs.stream().allMatch(Batch::admits) ? lane.forBatches : lane.groups).add(forming);
    }
    forming = next;
  }

  Lane lane(Placement placement, boolean alone) {
    for (Lane lane : lanes) {
      if (lane.placement == placement && lane.alone == alone) {
        return lane;
      }
    }
    throw new IllegalStateException("every placement has its lanes");
  }

  /** While another lane waits, this one gets no more jobs, so that each has its time. */
  private void drain(Lane lane, ExecutorService threads) {
    long nextTick = System.nanoTime() + TICK_NANOS;
    while (!workers.isEmpty() || (lane.size() > 0 && !isStopping())) {
      guarded(() -> hire(lane, threads));
      await(nextTick - System.nanoTime());
      List<Runnable> some = new ArrayList<>();
      untold.set(0);
      news.drainTo(some);
      some.forEach(this::guarded);
      if (System.nanoTime() - nextTick >= 0) {
        nextTick = System.nanoTime() + TICK_NANOS;
        guarded(
            () ->
                events.accept(
                    new Event.Tick(
                        workers.values().stream()
                            .flatMap(worker -> worker.running().stream())
                            .toList())));
        if (lanes.stream().allMatch(other -> other.equals(lane) || other.size() == 0)) {
          guarded(this::pull);
        }
      }
    }
  }

  private void hire(Lane lane, ExecutorService threads) {
    int most = lane.alone ? 1 : engine.workers();
    for (int number = 1, wanted = lane.size();
        number <= most && wanted > 0 && !isStopping();
        number++) {
      if (!workers.containsKey(number)) {
        Worker worker = new Worker(number, lane, this, engine, gate);
        threads.execute(
            () -> {
              guarded(worker::work);
              news.add(() -> workers.values().remove(worker));
              wake.release();
            });
        workers.put(number, worker);
        wanted--;
      }
    }
  }

  private void await(long nanos) {
    try {
      if (wake.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
        wake.drainPermits();
      }
    } catch (InterruptedException e) {
      failure.compareAndSet(null, new Cancelled());
    }
  }

  /** The first failure stops the workers, and is thrown once they have all ended. */
  private void guarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
  }

  boolean isStopping() {
    return failure.get() != null || engine.stopping().getAsBoolean();
  }

  /**
   * Queues a worker's news of an attempt.
   *
   * @param then what the loop does once it has told it
   */
  void post(Event event, Attempt attempt, Runnable then) {
    atOnce.accept(event);
    news.add(
        () -> {
          events.accept(event);
          then.run();
        });
    long bytes = LEAST_NEWS;
    for (RunResult run : attempt.runs()) {
      bytes += run.outcome().usage().output().bytes();
    }
    if (engine.prompt() || untold.addAndGet(bytes) > MOST_UNTOLD) {
      Semaphore told = new Semaphore(0);
      news.add(told::release);
      wake.release();
      told.acquireUninterruptibly();
    }
  }
}

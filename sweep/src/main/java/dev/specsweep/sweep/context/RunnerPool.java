package dev.specsweep.sweep.context;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Runner;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** Threads for host commands. Each task has a runner to itself while it lasts. */
public final class RunnerPool implements AutoCloseable {
  private final Supplier<Runner> open;
  private final ExecutorService threads;
  private final Queue<Runner> idle = new ConcurrentLinkedQueue<>();

  private volatile boolean closed;

  public RunnerPool(int size, Supplier<Runner> open) {
    this.open = open;
    this.threads = Executors.newFixedThreadPool(size);
  }

  public <T> CompletableFuture<T> submit(Function<Runner, T> task) {
    return CompletableFuture.supplyAsync(
        () -> {
          if (closed) {
            throw new Cancelled();
          }
          Runner runner = Objects.requireNonNullElseGet(idle.poll(), open);
          try {
            return task.apply(runner);
          } finally {
            idle.add(runner);
          }
        },
        threads);
  }

  /** A task's result, or what it threw. */
  public static <T> T await(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Drops the tasks that have not begun, and waits for the others. */
  @Override
  public void close() {
    closed = true;
    threads.shutdown();
    try {
      threads.awaitTermination(1, TimeUnit.DAYS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    idle.forEach(Runner::close);
  }
}

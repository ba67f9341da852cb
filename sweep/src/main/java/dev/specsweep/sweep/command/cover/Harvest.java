package dev.specsweep.sweep.command.cover;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.sweep.coverage.Counts;
import dev.specsweep.sweep.coverage.CoverageTool;
import dev.specsweep.sweep.coverage.ToolRunner;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Has the tool read each spec's counters, on threads of its own. All else happens on the caller's.
 */
final class Harvest implements AutoCloseable {
  /**
   * What came of one spec.
   *
   * @param counts empty if it is to stay out of the map
   * @param problem why, if it ended well and so should have had counts
   */
  record Reading(Result result, Optional<Counts> counts, Optional<String> problem) {}

  private final CoverageTool tool;
  private final Consumer<Reading> readings;
  private final int threads;
  private final ExecutorService pool;
  private final Queue<ToolRunner> runners = new ConcurrentLinkedQueue<>();
  private final Deque<CompletableFuture<Reading>> pending = new ArrayDeque<>();

  Harvest(
      CoverageTool tool, int threads, IntFunction<ToolRunner> runner, Consumer<Reading> readings) {
    this.tool = tool;
    this.readings = readings;
    this.threads = threads;
    this.pool = Executors.newFixedThreadPool(threads);
    IntStream.range(0, threads).mapToObj(runner).forEach(runners::add);
  }

  /** Takes a result, and waits while too many have yet to be read. */
  void add(Result result) {
    pending.add(CompletableFuture.supplyAsync(() -> read(result), pool));
    while (pending.size() > 2 * threads || (!pending.isEmpty() && pending.element().isDone())) {
      handOver();
    }
  }

  void finish() {
    while (!pending.isEmpty()) {
      handOver();
    }
  }

  private void handOver() {
    try {
      readings.accept(pending.remove().join());
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** A process that crashes writes no counters, so those that its run has left are not all. */
  private Reading read(Result result) {
    List<Run> runs = result.runs().stream().filter(run -> run.by().instrumented()).toList();
    if (runs.isEmpty()
        || result.unmasked().verdict() == Verdict.CRASH
        || !runs.stream().allMatch(Harvest::exited)) {
      return new Reading(result, Optional.empty(), Optional.empty());
    }
    List<Map<String, byte[]>> counters = runs.stream().map(this::countersOf).toList();
    if (counters.stream().anyMatch(Map::isEmpty)) {
      return new Reading(result, Optional.empty(), Optional.of("its run left no counters"));
    }
    ToolRunner runner = runners.remove();
    try {
      return new Reading(result, Optional.of(tool.read(counters, runner)), Optional.empty());
    } catch (Fault e) {
      return new Reading(result, Optional.empty(), Optional.of(String.valueOf(e.getMessage())));
    } finally {
      runners.add(runner);
    }
  }

  private static boolean exited(Run run) {
    return run.outcome().ending() instanceof Ending.Exited exit
        && !Signals.isShellCode(exit.status().shellCode());
  }

  private Map<String, byte[]> countersOf(Run run) {
    Map<String, byte[]> files = new HashMap<>(run.steps().get(run.steps().size() - 1).left());
    files.keySet().removeIf(Predicate.not(tool::isCounters));
    return files;
  }

  @Override
  public void close() {
    pending.forEach(reading -> reading.handle((done, failure) -> true).join());
    pool.shutdown();
    runners.forEach(ToolRunner::close);
  }
}

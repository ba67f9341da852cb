package dev.specsweep.sweep.command.cover;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.sweep.context.RunnerPool;
import dev.specsweep.sweep.coverage.Counts;
import dev.specsweep.sweep.coverage.CoverageTool;
import dev.specsweep.sweep.coverage.ToolRunner;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Has the tool read each spec's counters, on threads of its own. All else happens on the caller's.
 */
final class CoverageReaders implements AutoCloseable {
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
  private final RunnerPool pool;
  private final Function<Runner, ToolRunner> tools;
  private final Map<Runner, ToolRunner> runners = new ConcurrentHashMap<>();
  private final Deque<CompletableFuture<Reading>> pending = new ArrayDeque<>();

  CoverageReaders(
      CoverageTool tool,
      int threads,
      WorkFolder work,
      Function<Runner, ToolRunner> tools,
      Consumer<Reading> readings) {
    this.tool = tool;
    this.readings = readings;
    this.threads = threads;
    this.pool = new RunnerPool(threads, () -> Runner.onHost(work));
    this.tools = tools;
  }

  /** Takes a result, and waits while too many have yet to be read. */
  void add(Result result) {
    pending.add(pool.submit(runner -> read(result, runners.computeIfAbsent(runner, tools))));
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
    readings.accept(RunnerPool.await(pending.remove()));
  }

  /** A process that crashes writes no counters, so those that its run has left are not all. */
  private Reading read(Result result, ToolRunner runner) {
    List<RunResult> runs = result.runs().stream().filter(run -> run.by().instrumented()).toList();
    if (runs.isEmpty()
        || result.unmasked().verdict() == Verdict.CRASH
        || !runs.stream().allMatch(CoverageReaders::exited)) {
      return new Reading(result, Optional.empty(), Optional.empty());
    }
    List<Map<String, byte[]>> counters = runs.stream().map(this::countersOf).toList();
    if (counters.stream().anyMatch(Map::isEmpty)) {
      return new Reading(result, Optional.empty(), Optional.of("its run left no counters"));
    }
    try {
      return new Reading(result, Optional.of(tool.read(counters, runner)), Optional.empty());
    } catch (Fault e) {
      return new Reading(result, Optional.empty(), Optional.of(String.valueOf(e.getMessage())));
    }
  }

  private static boolean exited(RunResult run) {
    return run.outcome().ending() instanceof Ending.Exited exit
        && !Signals.isShellCode(exit.status().shellCode());
  }

  private Map<String, byte[]> countersOf(RunResult run) {
    Map<String, byte[]> files = new HashMap<>(run.steps().get(run.steps().size() - 1).left());
    files.keySet().removeIf(Predicate.not(tool::isCounters));
    return files;
  }

  @Override
  public void close() {
    pool.close();
  }
}

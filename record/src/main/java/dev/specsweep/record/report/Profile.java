package dev.specsweep.record.report;

import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.SweepFigures;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Where a sweep's time went, worked out from its log. Nothing is timed again.
 *
 * @param workers how long each had a run going
 */
public record Profile(
    String command,
    int cores,
    SweepFigures figures,
    SortedMap<Integer, Duration> workers,
    List<Cost> costliestSpecs,
    List<Cost> costliestGroups,
    int cachedRuns,
    int discardedRuns) {
  /** What a spec or a group took: by the clock, and in each side's CPU time. */
  public record Cost(String name, Duration elapsed, Duration subject, Duration reference) {
    static Cost of(String name, Measurement run) {
      boolean reference = run.side().equals(Measurement.REFERENCE);
      Duration cpu = run.figures().cpu();
      return new Cost(
          name,
          run.figures().elapsed(),
          reference ? Duration.ZERO : cpu,
          reference ? cpu : Duration.ZERO);
    }

    Cost plus(Cost other) {
      return new Cost(
          name,
          elapsed.plus(other.elapsed),
          subject.plus(other.subject),
          reference.plus(other.reference));
    }
  }

  /** Reads a log, and keeps so many of the costliest specs and groups. */
  public static Profile of(FinishedLog log, int top) {
    SortedMap<Integer, Duration> workers = new TreeMap<>();
    IntStream.rangeClosed(1, log.summary().workers())
        .forEach(worker -> workers.put(worker, Duration.ZERO));
    Map<String, Cost> specs = new HashMap<>();
    Map<String, Cost> groups = new HashMap<>();
    AtomicInteger cached = new AtomicInteger();
    AtomicInteger discarded = new AtomicInteger();
    log.measurements(
        run -> {
          if (run.cached()) {
            cached.addAndGet(run.discarded() ? 0 : 1);
            return;
          }
          discarded.addAndGet(run.discarded() ? 1 : 0);
          workers.merge(run.worker(), run.figures().elapsed(), Duration::plus);
          specs.merge(run.id().name(), Cost.of(run.id().name(), run), Cost::plus);
          groups.merge(run.id().group(), Cost.of(run.id().group(), run), Cost::plus);
        });
    return new Profile(
        log.sweep().command(),
        log.host().cores(),
        log.summary(),
        workers,
        costliest(specs, top),
        costliest(groups, top),
        cached.get(),
        discarded.get());
  }

  private static List<Cost> costliest(Map<String, Cost> costs, int top) {
    return costs.values().stream()
        .sorted(Comparator.comparing(Cost::elapsed).reversed().thenComparing(Cost::name))
        .limit(top)
        .toList();
  }

  /** The part of the runs' phase in which a worker that was busy for so long had no run going. */
  public Duration idle(Duration busy) {
    Duration idle =
        Duration.ofMillis(figures.phasesMs().getOrDefault(SweepFigures.RUNS, 0L)).minus(busy);
    return idle.isNegative() ? Duration.ZERO : idle;
  }
}

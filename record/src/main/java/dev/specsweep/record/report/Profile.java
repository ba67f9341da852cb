package dev.specsweep.record.report;

import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.SpecId;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a sweep's time went, worked out from its log. Nothing is timed again.
 *
 * @param workers how long each had a run going
 */
public record Profile(
    String command,
    int cores,
    int files,
    int cases,
    SummaryFigures figures,
    Map<String, SummaryFigures.Cpu> cpu,
    SortedMap<Integer, Duration> workers,
    List<Cost> costliestSpecs,
    List<Cost> costliestGroups,
    int cachedRuns,
    int discardedRuns,
    FittingLimits limits) {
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

  /**
   * Reads the logs of one sweep, and keeps so many of the costliest specs and groups.
   *
   * @param logs by the subject's name
   * @param chosen the subjects whose runs count as a spec's cost. The workers were busy with all
   */
  public static Profile of(Map<String, FinishedLog> logs, Set<String> chosen, int top) {
    FinishedLog log = logs.values().iterator().next();
    Set<SpecId> swept =
        logs.entrySet().stream()
            .filter(own -> chosen.contains(own.getKey()))
            .flatMap(own -> own.getValue().rows().keySet().stream())
            .collect(Collectors.toSet());
    SortedMap<Integer, Duration> workers = new TreeMap<>();
    IntStream.rangeClosed(1, log.summary().workers())
        .forEach(worker -> workers.put(worker, Duration.ZERO));
    Map<String, Cost> specs = new HashMap<>();
    Map<String, Cost> groups = new HashMap<>();
    FittingLimits limits = new FittingLimits(log.sweep().parsedHeader());
    AtomicInteger cached = new AtomicInteger();
    AtomicInteger discarded = new AtomicInteger();
    logs.forEach(
        (subject, own) ->
            own.measurements(
                run -> {
                  limits.add(run);
                  if (run.shared() != null) {
                    return;
                  }
                  if (run.cached()) {
                    cached.addAndGet(run.discarded() ? 0 : 1);
                    return;
                  }
                  discarded.addAndGet(run.discarded() ? 1 : 0);
                  workers.merge(run.worker(), run.figures().elapsed(), Duration::plus);
                  if (chosen.contains(subject)
                      || (run.side().equals(Measurement.REFERENCE) && swept.contains(run.id()))) {
                    specs.merge(run.id().name(), Cost.of(run.id().name(), run), Cost::plus);
                    groups.merge(run.id().group(), Cost.of(run.id().group(), run), Cost::plus);
                  }
                }));
    Map<String, SummaryFigures> figures = new LinkedHashMap<>();
    logs.forEach((subject, own) -> figures.put(subject, own.summary()));
    return new Profile(
        log.sweep().command(),
        log.host().cores(),
        (int) swept.stream().filter(spec -> !spec.isCase()).count(),
        (int) swept.stream().filter(SpecId::isCase).count(),
        log.summary(),
        SummaryFigures.cpuOf(figures),
        workers,
        costliest(specs, top),
        costliest(groups, top),
        cached.get(),
        discarded.get(),
        limits);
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
        Duration.ofMillis(figures.phasesMs().getOrDefault(SummaryFigures.RUNS, 0L)).minus(busy);
    return idle.isNegative() ? Duration.ZERO : idle;
  }
}

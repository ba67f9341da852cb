package dev.specsweep.record.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.Side;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.store.Row;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Where a sweep's time went, worked out from its log. Nothing is timed again.
 *
 * @param cpu by {@code subject}, {@code reference} and {@code harness}
 * @param workers how long each had a run going
 * @param others the CPU time of the machine's other processes
 */
public record Profile(
    String command,
    int specs,
    int cores,
    Duration elapsed,
    Map<String, Duration> phases,
    Map<String, CpuTime> cpu,
    SortedMap<Integer, Duration> workers,
    List<Cost> costliestSpecs,
    List<Cost> costliestGroups,
    Optional<Duration> others,
    int cachedRuns,
    int discardedRuns) {

  /** The name of the phase in which specs run. */
  public static final String RUNS = "runs";

  /** What a spec or a group took: by the clock, and in each side's CPU time. */
  public record Cost(String name, Duration elapsed, Duration subject, Duration reference) {
    static Cost of(String name, FinishedLog.Entry run) {
      boolean subject = run.side() == Side.SUBJECT;
      return new Cost(
          name,
          run.elapsed(),
          subject ? run.cpu().total() : Duration.ZERO,
          subject ? Duration.ZERO : run.cpu().total());
    }

    Cost plus(Cost other) {
      return new Cost(
          name,
          elapsed.plus(other.elapsed),
          subject.plus(other.subject),
          reference.plus(other.reference));
    }

    Object json() {
      return Json.object(
          "name",
          name,
          "wall_ms",
          elapsed.toMillis(),
          "subject_cpu_ms",
          subject.toMillis(),
          "reference_cpu_ms",
          reference.toMillis());
    }
  }

  /** Reads a log, and keeps so many of the costliest specs and groups. */
  public static Profile of(FinishedLog log, int top) {
    JsonNode summary = log.summary();
    SortedMap<Integer, Duration> workers = new TreeMap<>();
    IntStream.rangeClosed(1, summary.path("workers").asInt())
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
          workers.merge(run.worker(), run.elapsed(), Duration::plus);
          specs.merge(run.spec(), Cost.of(run.spec(), run), Cost::plus);
          groups.merge(Row.groupOf(run.spec()), Cost.of(Row.groupOf(run.spec()), run), Cost::plus);
        });
    Map<String, Duration> phases = new LinkedHashMap<>();
    summary
        .path("phases_ms")
        .properties()
        .forEach(phase -> phases.put(phase.getKey(), millis(phase.getValue())));
    Map<String, CpuTime> cpu = new LinkedHashMap<>();
    summary
        .path("cpu")
        .properties()
        .forEach(
            part ->
                cpu.put(
                    part.getKey(),
                    new CpuTime(
                        millis(part.getValue().path("user_ms")),
                        millis(part.getValue().path("system_ms")))));
    return new Profile(
        log.sweep().path("command").asText(),
        summary.path("total").asInt(),
        log.host().path("cores").asInt(),
        millis(summary.path("elapsed_ms")),
        phases,
        cpu,
        workers,
        costliest(specs, top),
        costliest(groups, top),
        Optional.of(summary.path("other_cpu_ms")).filter(JsonNode::isNumber).map(Profile::millis),
        cached.get(),
        discarded.get());
  }

  private static Duration millis(JsonNode number) {
    return Duration.ofMillis(number.asLong());
  }

  private static List<Cost> costliest(Map<String, Cost> costs, int top) {
    return costs.values().stream()
        .sorted(Comparator.comparing(Cost::elapsed).reversed().thenComparing(Cost::name))
        .limit(top)
        .toList();
  }

  /** The part of the runs' phase in which a worker that was busy for so long had no run going. */
  public Duration idle(Duration busy) {
    Duration idle = phases.getOrDefault(RUNS, Duration.ZERO).minus(busy);
    return idle.isNegative() ? Duration.ZERO : idle;
  }

  public Object json() {
    List<?> perWorker =
        workers.entrySet().stream()
            .map(
                worker ->
                    Json.object(
                        "worker",
                        worker.getKey(),
                        "running_ms",
                        worker.getValue().toMillis(),
                        "idle_ms",
                        idle(worker.getValue()).toMillis()))
            .toList();
    return Json.object(
        "command",
        command,
        "total",
        specs,
        "cores",
        cores,
        "elapsed_ms",
        elapsed.toMillis(),
        "phases_ms",
        Json.millis(phases),
        "cpu",
        Json.cpu(cpu),
        "workers",
        perWorker,
        "specs",
        costliestSpecs.stream().map(Cost::json).toList(),
        "groups",
        costliestGroups.stream().map(Cost::json).toList(),
        "other_cpu_ms",
        others.map(Duration::toMillis).orElse(null),
        "cached_runs",
        cachedRuns,
        "discarded_runs",
        discardedRuns);
  }
}

package dev.specsweep.sweep.report.html;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Interpreter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one subject's logs add to its record. Each row has the newest log that gave it as it stands.
 */
final class LoggedRuns {

  private final Map<SpecId, FinishedLog> logOf;
  private final Map<SpecId, List<Measurement>> runs = new HashMap<>();
  private final Map<SpecId, Judgement> flaky = new HashMap<>();

  LoggedRuns(SweepRecord record, Optional<ConfigFile> config) {

    this.logOf = LastSweep.logsOfRows(record, config);
    IdentityHashMap<FinishedLog, Set<SpecId>> rows = new IdentityHashMap<>();
    logOf.forEach((spec, log) -> rows.computeIfAbsent(log, absent -> new HashSet<>()).add(spec));
    rows.forEach(this::read);
  }

  private void read(FinishedLog log, Set<SpecId> own) {
    log.flaky()
        .forEach(
            (spec, row) -> {
              if (own.contains(spec)) {
                flaky.put(spec, row);
              }
            });
    log.measurements(
        run -> {
          if (!run.discarded() && own.contains(run.id())) {
            // A sweep that finds its cache stale runs everything again.
            List<Measurement> sofar = runs.computeIfAbsent(run.id(), spec -> new ArrayList<>(2));
            sofar.removeIf(
                other ->
                    other.side().equals(run.side())
                        && Objects.equals(other.scenario(), run.scenario())
                        && Objects.equals(other.step(), run.step()));
            sofar.add(run);
          }
        });
  }

  Optional<FinishedLog> logOf(SpecId spec) {
    return Optional.ofNullable(logOf.get(spec));
  }

  /** The row that a flaky spec would have had. */
  Optional<Judgement> flaky(SpecId spec) {
    return Optional.ofNullable(flaky.get(spec));
  }

  List<Measurement> of(SpecId spec, String side) {
    return runs.getOrDefault(spec, List.of()).stream()
        .filter(run -> run.side().equals(side))
        .toList();
  }

  PageData.Costs costs(List<SpecId> rows) {
    PageData.Costs costs =
        new PageData.Costs(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    for (SpecId spec : rows) {
      List<Measurement> subject = of(spec, Interpreter.SUBJECT);
      List<Measurement> reference = of(spec, Interpreter.REFERENCE);
      if (wasStopped(subject)) {
        costs.stopped().add(costs.cpu().size());
      }
      add(subject, costs.cpu(), costs.memory());
      add(
          !wasStopped(reference) && scenarios(reference).equals(scenarios(subject))
              ? reference
              : List.of(),
          costs.referenceCpu(),
          costs.referenceMemory());
    }
    return costs;
  }

  private static boolean wasStopped(List<Measurement> runs) {
    return runs.stream()
        .anyMatch(run -> run.figures().bound() != null || "SIGKILL".equals(run.figures().signal()));
  }

  private static Set<String> scenarios(List<Measurement> runs) {
    return runs.stream().map(run -> String.valueOf(run.scenario())).collect(Collectors.toSet());
  }

  private static void add(List<Measurement> runs, List<Long> cpu, List<Long> memory) {
    cpu.add(
        runs.stream()
            .mapToLong(run -> run.figures().cpu().toNanos() / 1000)
            .reduce(Long::sum)
            .orElse(PageData.NONE));
    memory.add(
        runs.stream().mapToLong(run -> run.figures().peakRssKib()).max().orElse(PageData.NONE));
  }
}

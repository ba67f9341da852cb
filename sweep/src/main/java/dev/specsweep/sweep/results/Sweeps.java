package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SweepFacts;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.schedule.Lane;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One pass over the suite: a {@link Sweep} for each subject, side by side. Closing it closes their
 * logs, and after an interrupt shows what they had found.
 */
public final class Sweeps implements AutoCloseable {
  private final String command;
  private final Stopwatch stopwatch;
  private final String started;
  private final List<Sweep> withNewLogs = new ArrayList<>();
  private final Map<String, Sweep> bySubject = new LinkedHashMap<>();
  private final CacheAudit audit = new CacheAudit(this::dropCache);

  public Sweeps(String command, Stopwatch stopwatch) {
    this(command, stopwatch, Instant.now().toString());
  }

  /** A pass that goes on from one that began earlier. */
  public Sweeps(String command, Stopwatch stopwatch, String started) {
    this.command = command;
    this.stopwatch = stopwatch;
    this.started = started;
  }

  /** What a subject's log says of this pass. */
  public SweepFacts facts(Scheduler scheduler, Map<String, String> fingerprint) {
    Testbed testbed = scheduler.testbed();
    return SweepFacts.of(
        command,
        testbed.project().state(),
        started,
        testbed.header(),
        scheduler.workers(),
        Spelling.of(testbed.isolation()),
        fingerprint);
  }

  /** Adds a subject, with a new log in the state folder. */
  public Sweep add(Scheduler scheduler, Selection selection, UnaryOperator<SweepFacts> more) {
    SweepFacts facts =
        more.apply(facts(scheduler, scheduler.testbed().localFingerprint(selection)));
    Sweep sweep =
        add(
            scheduler,
            selection,
            scheduler.testbed().project().state().startLog(command, Instant.now()));
    withNewLogs.add(sweep);
    sweep.log().begin(facts, HostJson.of(HostFacts.read()));
    return sweep;
  }

  public Sweep add(Scheduler scheduler, Selection selection, RunLog log) {
    Sweep sweep = new Sweep(scheduler, selection, log, stopwatch, audit);
    bySubject.put(scheduler.testbed().project().name(), sweep);
    return sweep;
  }

  /** Each subject's sweep, by its name. */
  public Map<String, Sweep> all() {
    return bySubject;
  }

  /** Orders specs so that any subject's slow ones start first. */
  public List<SpecId> slowFirst(List<SpecId> specs) {
    return SlowSpecs.first(
        bySubject.values().stream().map(sweep -> sweep.testbed().project().state()).toList(),
        specs);
  }

  /** Orders specs so that a failure shows soon. */
  public List<SpecId> likelyFirst(List<SpecId> specs) {
    return LikelyFirst.order(specs, bySubject.values());
  }

  /** Gives each selected spec its rows. */
  public void run(String title, UnaryOperator<List<SpecId>> order) {
    run(title, List.of(), order);
  }

  /** The same, but some specs do not wait until a large suite is put in order. */
  public void run(String title, List<SpecId> first, UnaryOperator<List<SpecId>> order) {
    sweep(title, first, order);
    each(Sweep::conclude);
  }

  /** The same, for those that one shard holds. */
  public void runShard(String title, Predicate<SpecId> holds) {
    sweep(title, List.of(), specs -> slowFirst(specs.stream().filter(holds).toList()));
    each(sweep -> sweep.concludeShard(sweep.selection().specs().stream().filter(holds).toList()));
  }

  private void sweep(String title, List<SpecId> first, UnaryOperator<List<SpecId>> order) {
    bySubject.values().forEach(Sweep::prove);
    if (!first.isEmpty()) {
      Scheduler.runTogether(
          title,
          bySubject.values().stream()
              .map(sweep -> sweep.lane(first.stream().filter(sweep.selection()::has).toList()))
              .toList(),
          List.of());
    }
    withNewLogs.forEach(sweep -> sweep.testbed().project().state().prune(sweep.log()));
    List<Judgement> done = new ArrayList<>();
    Map<Sweep, Lane> lanes = new LinkedHashMap<>();
    bySubject
        .values()
        .forEach(
            sweep -> lanes.put(sweep, sweep.prepare(order.apply(sweep.selection().specs()), done)));
    stopwatch.mark("prepare");
    Scheduler.runTogether(title, List.copyOf(lanes.values()), done);
    audit
        .stale(bySubject.values().stream().anyMatch(Sweep::hasResumedRows))
        .ifPresent(
            witness -> {
              lanes.replaceAll((sweep, lane) -> sweep.withoutCache(witness));
              Scheduler.runTogether("without the cache", List.copyOf(lanes.values()), List.of());
            });
    bySubject.values().forEach(sweep -> sweep.testbed().interpreters().checkFolders());

    stopwatch.mark(SweepFigures.RUNS);
  }

  /** Done at once, since this sweep may not end, or may not reach every spec. */
  private void dropCache() {
    bySubject.values().forEach(sweep -> sweep.log().noteStaleCache());
    bySubject.values().forEach(Sweep::clearCache);
  }

  private void each(Consumer<Sweep> step) {
    bySubject.forEach((name, sweep) -> BySubject.about(name, () -> step.accept(sweep)));
  }

  @Override
  public void close() {
    bySubject.values().forEach(Sweep::close);
    bySubject.values().stream()
        .filter(Sweep::hasRecord)
        .map(sweep -> sweep.testbed().context())
        .findFirst()
        .filter(context -> context.interrupt().getAsBoolean())
        .ifPresent(
            context ->
                context
                    .progress()
                    .interrupted(
                        bySubject.values().stream()
                            .mapToInt(
                                sweep ->
                                    (int)
                                        sweep.selection().specs().stream()
                                            .filter(sweep.decided()::contains)
                                            .count())
                            .sum(),
                        bySubject.values().stream()
                            .mapToInt(sweep -> sweep.selection().specs().size())
                            .sum(),
                        BySubject.map(
                            bySubject,
                            sweep ->
                                sweep.moves().stream()
                                    .filter(sweep.selection()::concerns)
                                    .toList())));
  }
}

package dev.specsweep.sweep.results;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.Stopwatch;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Lane;
import dev.specsweep.sweep.schedule.Observer;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One subject's logged pass over some specs, and the rows that it gave. {@link Sweeps} runs it. */
public final class Sweep implements Observer {
  private final Scheduler scheduler;
  private final Testbed testbed;
  private final RunLog log;
  private final Stopwatch stopwatch;
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final Selection selection;
  private final Spending spending;
  private final CacheAudit audit;
  private ReferenceHealth health;
  private final SlowSpecs slow = new SlowSpecs();
  private final List<String> warnings = new ArrayList<>();
  private int resumed;
  private boolean rejected;
  private boolean accepted;
  private Consumer<Result> also = result -> {};

  Sweep(
      Scheduler scheduler, Selection selection, RunLog log, Stopwatch stopwatch, CacheAudit audit) {
    this.selection = selection;
    this.audit = audit;
    this.spending = new Spending(log, stopwatch);
    this.scheduler = scheduler;
    this.testbed = scheduler.testbed();
    this.log = log;
    this.stopwatch = stopwatch;
    this.health =
        new ReferenceHealth(
            testbed.project().format(),
            log.referenceWorks(),
            log.referenceSucceeded(),
            state -> log.noteReferenceWorks(state.warning().isEmpty()));
  }

  public Testbed testbed() {
    return testbed;
  }

  public Selection selection() {
    return selection;
  }

  public RunLog log() {
    return log;
  }

  /** Hands each result on, once it is logged. */
  public Sweep telling(Consumer<Result> listener) {
    also = listener;
    return this;
  }

  /** What the specs so far showed of the reference. */
  public ReferenceHealth.State reference() {
    return health.state();
  }

  /** Refuses a sweep that proves nothing, and notes what may make its rows prove less. */
  void conclude() {
    health.requireSomethingCompared(selection, scheduler);
    reference().warning().ifPresent(warnings::add);
    if (rejected && !accepted && selection.full() && resumed == 0) {
      warnings.add(
          "The subject accepted no spec. One that cannot start rejects them all too, so add a spec with want = \"pass\".");
    }
    if (selection.full() && resumed == 0) {
      slow.remember(testbed.project().state());
    }
  }

  /** Of a whole suite's shards, the merge judges whether anything was compared. */
  void concludeShard(List<SpecId> own) {
    if (!selection.full()) {
      health.requireSomethingCompared(selection.only(own), scheduler);
    }
  }

  /**
   * Gets ready to run some specs, in their order.
   *
   * @param done takes the rows of those that the log already has, which are not run again
   */
  Lane prepare(List<SpecId> specs, List<Judgement> done) {
    Project project = testbed.project();

    SortedMap<SpecId, Judgement> logged = log.rows();
    for (SpecId spec : reference().works() ? specs : List.<SpecId>of()) {
      if (logged.containsKey(spec)) {
        done.add(logged.get(spec));
        resumed++;
        rows.put(spec, logged.get(spec));
        rows.putAll(spec.isCase() ? Map.of() : spec.casesIn(logged));
      }
    }
    rows.forEach(
        (spec, row) -> {
          if (spec.isCase() || spec.casesIn(rows).isEmpty()) {
            health.note(row);
          }
        });

    List<Job> jobs =
        Job.of(specs.stream().filter(spec -> !rows.containsKey(spec)).toList(), testbed);
    SuiteFiles files = testbed.files(Map.of());
    testbed.requireTestable(selection);
    warnings.addAll(project.format().warnings(selection, files));
    scheduler.prove();
    return new Lane(scheduler, jobs, this);
  }

  /** Forgets what rests on the cache, since a spec's cached answer was wrong. */
  Lane withoutCache(List<Job> jobs, SpecId witness) {
    warnings.add(
        "The reference's answer to "
            + witness
            + " is not the cached one, so every spec ran again. If a file of the reference changed, add it to reference.inputs.");
    health = new ReferenceHealth(testbed.project().format());
    spending.forgetNearBounds();
    return new Lane(
        new Scheduler(
            testbed, scheduler.workers(), scheduler.cached().writeOnly(), scheduler.stopping()),
        jobs,
        this);
  }

  /**
   * Runs the specs of some rows once more, each alone. The log has these runs as discarded, since
   * no row rests on them.
   */
  public Map<SpecId, Judgement> repeatAlone(List<SpecId> moved) {
    Map<SpecId, List<SpecId>> byJob =
        moved.stream()
            .collect(Collectors.groupingBy(selection::jobOf, TreeMap::new, Collectors.toList()));
    List<SpecId> specs = List.copyOf(byJob.keySet());
    Map<SpecId, Judgement> again = new HashMap<>();
    // Should the reference have moved them, `run` must not find its old answers in the cache.
    CachedAnswers renewed =
        specs.isEmpty() ? CachedAnswers.NONE : CachedAnswers.open(testbed, Optional::empty);
    new Scheduler(testbed, 1, renewed, scheduler.stopping())
        .runShowing(
            "repeating what moved",
            Job.of(specs, testbed),
            new Observer() {
              @Override
              public void attempted(int worker, Attempt attempt, boolean discarded) {
                Sweep.this.attempted(worker, attempt, true);
              }

              @Override
              public void decided(Result result) {
                byJob
                    .getOrDefault(result.spec(), List.of())
                    .forEach(row -> again.put(row, result.rowOf(row)));
              }
            });
    stopwatch.mark(SweepFigures.RUNS);
    return again;
  }

  /** What has been found and spent so far. */
  public Summary summary() {
    Tally files = Tally.of(rows, false);
    KnownGaps known = KnownGaps.among(testbed.config().overrides());
    return new Summary(
        rows,
        new SweepFigures(
            files.total(),
            files.byName(),
            SweepFigures.Cases.of(rows),
            resumed,
            spending.nearBounds(),
            spending.cpu(),
            stopwatch.others().map(Duration::toMillis).orElse(null),
            stopwatch.phaseMillis(),
            stopwatch.elapsed().toMillis(),
            scheduler.workers(),
            Spelling.of(testbed.isolation()),
            OsText.of(log.folder()),
            warnings.isEmpty() ? null : List.copyOf(warnings),
            SweepFigures.Explained.of(
                known.count(rows), known.closed(rows, selection.all()), log.flaky())));
  }

  @Override
  public void attempted(int worker, Attempt attempt, boolean discarded) {
    audit.note(attempt, discarded);
    spending.note(worker, attempt, discarded);
  }

  @Override
  public void decided(Result result) {
    if (!result.judgement().isMatch() || !result.flaky().isEmpty()) {
      keepOutput(log, result, testbed.classifier().rules());
    }
    synchronized (this) {
      health.note(result);
      slow.note(result);
      if (testbed.config().cases().isPresent()) {
        result.spec().casesIn(rows).clear();
      }
      result.forEachRow((spec, row) -> rows.put(spec, row));

      rejected |= result.job().settings().want().isPresent() && result.judgement().isMatch();
      accepted |= result.subject().filter(run -> run.transcript().succeeded()).isPresent();
    }
    spending.noteNearBounds(result);
    result.flaky().forEach(log::addFlaky);
    log.add(new Row(result.spec(), result.judgement()), result.cases());
    also.accept(result);
  }

  /** Keeps what the subject wrote, and what it was held against. */
  public static void keepOutput(RunLog log, Result result, CompareRules rules) {
    Map<String, Transcript> sides = new HashMap<>();
    result.wanted().ifPresent(wanted -> sides.put(Interpreter.REFERENCE, wanted));
    result.subject().ifPresent(run -> sides.put(run.by().name(), run.transcript()));
    log.output().keep(result.spec(), sides, rules);
  }
}

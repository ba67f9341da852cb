package dev.specsweep.sweep.results;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.host.HostFacts;
import dev.specsweep.limits.os.CpuTime;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.RunFigures;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SweepFacts;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.Progress;
import dev.specsweep.sweep.Stopwatch;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Observer;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One logged pass over some specs: their rows, and what was measured on the way. */
public final class Sweep implements Observer {
  private final Scheduler scheduler;
  private final Testbed testbed;
  private final RunLog log;
  private final Stopwatch stopwatch;
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final Map<String, CpuTime> cpu = new LinkedHashMap<>();
  private final List<SweepFigures.NearBound> near = new ArrayList<>();
  private final CacheAudit audit = new CacheAudit();
  private ReferenceHealth health;
  private final SlowSpecs slow = new SlowSpecs();
  private final List<String> warnings = new ArrayList<>();
  private int resumed;
  private boolean rejected;
  private boolean accepted;
  private Consumer<Result> also = result -> {};

  public Sweep(Scheduler scheduler, RunLog log, Stopwatch stopwatch) {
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
    cpu.put(testbed.config().subject().name(), CpuTime.ZERO);
    cpu.put(Interpreter.REFERENCE, CpuTime.ZERO);
  }

  /** What a log says of the sweep that a command starts now. */
  public static SweepFacts facts(String command, Scheduler scheduler) {
    Testbed testbed = scheduler.testbed();
    return SweepFacts.of(
        command,
        testbed.project().state().config(),
        testbed.project().version(),
        scheduler.workers(),
        Spelling.of(testbed.isolation()),
        testbed.fingerprint());
  }

  /** Starts a log in the project's state folder. */
  public static RunLog newLog(Project project, SweepFacts facts) {
    RunLog log = project.state().newLog(facts.command(), Instant.now());
    log.begin(facts, HostJson.of(HostFacts.read()));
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

  /**
   * Gives each of a selection's specs its row, in some order. Those that the log already has are
   * not run again.
   */
  public Summary run(String title, List<SpecId> order, Selection selection) {
    sweep(title, order, selection);
    health.requireSomethingCompared(selection, scheduler);
    reference().warning().ifPresent(warnings::add);
    if (rejected && !accepted && selection.full() && resumed == 0) {
      warnings.add(
          "The subject accepted no spec. One that cannot start rejects them all too, so add a spec with want = \"pass\".");
    }
    if (selection.full() && resumed == 0) {
      slow.remember(testbed.project().state());
    }
    return summary();
  }

  /**
   * The same for one shard of a selection. Of a whole suite, the merge judges whether anything was
   * compared.
   */
  public Summary runShard(String title, List<SpecId> own, Selection selection) {
    sweep(title, own, selection);
    if (!selection.full()) {
      health.requireSomethingCompared(selection.only(own), scheduler);
    }
    return summary();
  }

  private void sweep(String title, List<SpecId> specs, Selection selection) {
    Project project = testbed.project();
    List<Judgement> done = new ArrayList<>();
    SortedMap<SpecId, Judgement> logged = log.rows();
    for (SpecId spec : reference().works() ? specs : List.<SpecId>of()) {
      if (logged.containsKey(spec)) {
        done.add(logged.get(spec));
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
    resumed = done.size();
    List<Job> jobs =
        Job.of(specs.stream().filter(spec -> !rows.containsKey(spec)).toList(), testbed);
    SuiteFiles files = testbed.files(Map.of());
    testbed.requireTestable(selection);
    warnings.addAll(project.format().warnings(selection, files));
    scheduler.prove();
    stopwatch.mark("prepare");
    try (Progress.Display display = testbed.context().progress().begin(title, specs.size(), done)) {
      scheduler.run(jobs, shownOn(display));
    }
    audit.stale().ifPresent(spec -> runWithoutCache(jobs, spec));
    testbed.interpreters().checkFolders();
    stopwatch.mark(SweepFigures.RUNS);
  }

  private void runWithoutCache(List<Job> jobs, SpecId witness) {
    warnings.add(
        "The reference's answer to "
            + witness
            + " is not the cached one, so every spec ran again. If a file of the reference changed, add it to reference.inputs.");
    health = new ReferenceHealth(testbed.project().format());
    near.clear();
    new Scheduler(
            testbed, scheduler.workers(), scheduler.cached().writeOnly(), scheduler.stopping())
        .runShowing("without the cache", jobs, this);
  }

  /**
   * Runs the specs of some rows once more, each alone. The log has these runs as discarded, since
   * no row rests on them.
   */
  public Map<SpecId, Judgement> repeatAlone(List<SpecId> moved, Selection selection) {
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
    near.sort(SweepFigures.NearBound.BY_SPEC);
    Tally files = Tally.of(rows, false);
    Map<String, SweepFigures.Cpu> parts = new LinkedHashMap<>();
    cpu.forEach((name, time) -> parts.put(name, SweepFigures.Cpu.of(time)));
    parts.put(
        SweepFigures.HARNESS,
        SweepFigures.Cpu.of(
            stopwatch.cpu().minus(cpu.values().stream().reduce(CpuTime.ZERO, CpuTime::plus))));
    return new Summary(
        rows,
        new SweepFigures(
            files.total(),
            files.byName(),
            SweepFigures.Cases.of(rows),
            resumed,
            near,
            parts,
            stopwatch.others().map(Duration::toMillis).orElse(null),
            stopwatch.phaseMillis(),
            stopwatch.elapsed().toMillis(),
            scheduler.workers(),
            Spelling.of(testbed.isolation()),
            OsText.of(log.folder()),
            warnings.isEmpty() ? null : List.copyOf(warnings)));
  }

  @Override
  public void attempted(int worker, Attempt attempt, boolean discarded) {
    audit.note(attempt, discarded);
    List<Measurement> lines = new ArrayList<>();
    SpecId id = attempt.job().id();
    for (Run run : attempt.runs()) {
      long start = stopwatch.microsInto(run.startNanos());
      for (Run.Step step : run.steps()) {
        lines.add(
            new Measurement(
                id.file(),
                orNull(id.caseName()),
                run.by().name(),
                orNull(run.scenario()),
                orNull(step.name()),
                RunFigures.of(step.outcome()),
                run.cached(),
                discarded,
                worker,
                start));
        Usage usage = run.cached() ? Usage.NONE : step.outcome().usage();
        start += usage.elapsed().toNanos() / 1000;
        synchronized (this) {
          cpu.merge(run.by().name(), new CpuTime(usage.user(), usage.system()), CpuTime::plus);
        }
      }
    }
    log.add(lines);
  }

  private static @Nullable String orNull(String name) {
    return name.isEmpty() ? null : name;
  }

  @Override
  public void decided(Result result) {
    if (!result.judgement().isMatch()) {
      keepOutput(log, result, testbed.classifier().rules());
    }
    synchronized (this) {
      health.note(result);
      slow.note(result);
      if (testbed.config().cases().isPresent()) {
        result.spec().casesIn(rows).clear();
      }
      result.forEachRow((spec, row) -> rows.put(spec, row));
      result
          .runs()
          .forEach(
              run ->
                  run.steps().forEach(step -> noteNearBounds(result.job(), run, step.outcome())));
      rejected |= result.job().settings().want().isPresent() && result.judgement().isMatch();
      accepted |= result.subject().filter(run -> run.transcript().succeeded()).isPresent();
    }
    log.add(new Row(result.spec(), result.judgement()), result.cases());
    also.accept(result);
  }

  private void noteNearBounds(Job job, Run run, Outcome outcome) {
    for (Bound bound : Bound.values()) {
      double share = job.settings().bounds().share(bound, outcome.usage());
      if (share > 0.5
          && !(outcome.ending() instanceof Ending.Exceeded over && over.bound() == bound)) {
        near.add(
            new SweepFigures.NearBound(
                job.id().name(), run.by().name(), bound.label(), (int) (100 * share)));
      }
    }
  }

  /** Keeps what the subject wrote, and what it was held against. */
  public static void keepOutput(RunLog log, Result result, CompareRules rules) {
    Map<String, Transcript> sides = new HashMap<>();
    result.wanted().ifPresent(wanted -> sides.put(Interpreter.REFERENCE, wanted));
    result.subject().ifPresent(run -> sides.put(run.by().name(), run.transcript()));
    log.output().keep(result.spec(), sides, rules);
  }
}

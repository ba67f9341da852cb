package dev.specsweep.sweep.results;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.schedule.Lane;
import dev.specsweep.sweep.schedule.Observer;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.cache.ReferenceCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One subject's logged pass over some specs, and the rows that it gave. {@link Sweeps} runs it. */
public final class Sweep implements Observer {
  private static final String RAN_AGAIN =
      ", so every spec ran again. If a file of the reference changed, add it to reference.inputs.";

  private final Scheduler scheduler;
  private final Testbed testbed;
  private final RunLog log;
  private final Stopwatch stopwatch;
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final Selection selection;
  private final ResourceUse spending;
  private final UsualTimes times;
  private Optional<LiveMoves> moves = Optional.empty();
  private final CacheAudit audit;
  private ReferenceHealth health;
  private final SlowSpecs slow = new SlowSpecs();
  private final List<String> warnings = new ArrayList<>();
  private final List<Job> started = new ArrayList<>();
  private final List<SpecId> resumed = new ArrayList<>();
  private boolean rejected;
  private boolean accepted;
  private boolean urgent;
  private Consumer<Result> also = result -> {};

  Sweep(
      Scheduler scheduler, Selection selection, RunLog log, Stopwatch stopwatch, CacheAudit audit) {
    this.selection = selection;
    this.audit = audit;
    this.times = new UsualTimes(scheduler.testbed().project().state());
    this.spending = new ResourceUse(log, stopwatch);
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

  /**
   * Holds the rows against a record as they come, and shows those that move.
   *
   * @param listener is told the moves of each spec that has some
   */
  public Sweep against(SweepRecord record, Consumer<List<Move>> listener) {
    moves =
        Optional.of(
            new LiveMoves(
                record,
                selection,
                some -> {
                  some.stream()
                      .filter(
                          move ->
                              selection.concerns(move)
                                  && !move.after()
                                      .filter(Judgement::sumsUpCases)
                                      .filter(row -> some.size() > 1)
                                      .isPresent())
                      .forEach(
                          move ->
                              testbed.context().progress().moved(testbed.project().name(), move));
                  listener.accept(some);
                }));
    return this;
  }

  /** What has moved so far, against that record. */
  public List<Move> moves() {
    return moves.map(LiveMoves::all).orElse(List.of());
  }

  Optional<Judgement> recorded(SpecId spec) {
    return moves.flatMap(it -> it.recorded(spec));
  }

  /** The specs and cases that have their rows. */
  public synchronized Set<SpecId> decided() {
    return Collections.unmodifiableSet(rows.keySet());
  }

  @Override
  public Optional<Duration> usualTime(SpecId spec) {
    return times.of(spec);
  }

  /** Hands each result on, once it is logged. */
  public Sweep telling(Consumer<Result> listener) {
    also = listener;
    return this;
  }

  /**
   * Has each result taken in before its worker goes on, for a listener that waits for it or may
   * stop the sweep.
   */
  public void urgently() {
    urgent = true;
  }

  /** What the specs so far showed of the reference. */
  public ReferenceHealth.State reference() {
    return health.state();
  }

  /** Refuses a sweep that proves nothing, and notes what may make its rows prove less. */
  void conclude() {
    noteSuiteWarnings();
    health.requireSomethingCompared(selection, scheduler);
    reference().warning().ifPresent(warnings::add);
    if (rejected && !accepted && selection.full() && resumed.isEmpty()) {
      warnings.add(
          "The subject accepted no spec. One that cannot start rejects them all too, so add a spec with want = \"pass\".");
    }
    if (selection.full() && resumed.isEmpty()) {
      slow.remember(testbed.project().state());
      times.retain(selection.all());
    }
  }

  private void noteSuiteWarnings() {
    warnings.addAll(0, testbed.project().format().warnings(selection, testbed.files(Map.of())));
  }

  /** Leaves what it learnt for the next sweep, however it ended. */
  void close() {
    try (log) {
      times.save();
      RecentMoves.noteMoved(
          testbed.project().state(),
          moves().stream().map(move -> selection.jobOf(move.spec())).toList());
    } catch (Fault e) {
      testbed.context().warn().accept(String.valueOf(e.getMessage()));
    }
  }

  boolean hasResumedRows() {
    return !resumed.isEmpty();
  }

  boolean hasRecord() {
    return moves.isPresent();
  }

  /** Of a whole suite's shards, the merge judges whether anything was compared. */
  void concludeShard(List<SpecId> own) {
    noteSuiteWarnings();
    if (!selection.full()) {
      health.requireSomethingCompared(selection.only(own), scheduler);
    }
  }

  /**
   * Gets ready to run some specs, in their order.
   *
   * @param done takes the rows of those that have one already, also from an interrupted sweep's log
   */
  Lane prepare(List<SpecId> specs, List<Judgement> done) {
    SortedMap<SpecId, Judgement> logged = log.rows();
    boolean couldResume = started.isEmpty() && reference().works();
    boolean wasStale = couldResume && log.hadStaleCache();
    if (wasStale) {
      warnings.add("The interrupted sweep had found a cached answer wrong" + RAN_AGAIN);
    }
    rows.forEach(
        (spec, row) -> {
          if (selection.jobOf(spec).equals(spec)) {
            done.add(row);
          }
        });
    for (SpecId spec : couldResume && !wasStale ? specs : List.<SpecId>of()) {
      if (logged.containsKey(spec)) {
        done.add(logged.get(spec));
        resumed.add(spec);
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

    moves.ifPresent(LiveMoves::noteGone);
    return lane(specs.stream().filter(spec -> !rows.containsKey(spec)).toList());
  }

  /** Makes sure that the suite and the interpreters can be judged. */
  void prove() {
    testbed.requireTestable(selection);
    scheduler.prove();
  }

  Lane lane(List<SpecId> specs) {
    List<Job> jobs = Job.of(specs, testbed);
    started.addAll(jobs);
    return new Lane(scheduler, jobs, this);
  }

  void clearCache() {
    scheduler.cached().cache().ifPresent(ReferenceCache::clear);
  }

  /** Forgets what rests on the cache, since a spec's cached answer was wrong. */
  Lane withoutCache(SpecId witness) {
    warnings.add("The reference's answer to " + witness + " is not the cached one" + RAN_AGAIN);
    started.addAll(Job.of(resumed, testbed));
    resumed.clear();
    health = new ReferenceHealth(testbed.project().format());
    spending.forgetNearBounds();
    return new Lane(
        new Scheduler(
            testbed, scheduler.workers(), scheduler.cached().writeOnly(), scheduler.stopping()),
        started,
        this);
  }

  /** Runs the specs of some rows once more, each alone, and gives the rows that they get then. */
  public Map<SpecId, Judgement> repeatAlone(List<SpecId> moved) {
    Map<SpecId, Judgement> again = new SecondLook(moved, selection, spending).run(scheduler);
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
            resumed.size(),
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
  public boolean canWait() {
    return !urgent;
  }

  @Override
  public void attempted(int worker, Attempt attempt, boolean discarded) {
    audit.note(testbed.project().name(), attempt, discarded);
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
      accepted |= result.subjectSucceeded();
    }
    spending.noteNearBounds(result);
    result.flaky().forEach(log::addFlaky);
    log.add(new Row(result.spec(), result.judgement()), result.cases());
    boolean moved = moves.filter(it -> it.note(result)).isPresent();
    if (!moved || times.of(result.spec()).isEmpty()) {
      times.note(result);
    }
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

package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.RefusedWrite;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.cache.AnswerCache;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.Setting;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.BatchHealth;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.schedule.Event;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One subject's share of a {@link Sweep}: its log, and the rows that it has got. */
public final class SubjectSweep {
  private static final String RAN_AGAIN = ", so every spec ran again, without short cuts.";

  final History history;
  final ShortCuts shortCuts;
  final ResourceUse use;

  private final Testbed testbed;
  private final Selection selection;
  private final RunLog log;
  private final Stopwatch stopwatch;
  private final int workers;
  private final NavigableMap<SpecId, Judgement> rows = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final SortedSet<SpecId> refused = new TreeSet<>();
  private final CaseRemarks remarks = new CaseRemarks();
  private Optional<LiveMoves> moves = Optional.empty();
  private Consumer<Result> listener = result -> {};
  private ReferenceHealth health;
  private final ReferenceErrors referenceErrors = new ReferenceErrors();
  private int resumed;
  private int confirmed;
  private Wants wants = Wants.NONE;

  SubjectSweep(Testbed testbed, ShortCuts shortCuts, RunLog log, Stopwatch stopwatch, int workers) {
    this.testbed = testbed;
    this.selection = testbed.selection();
    this.shortCuts = shortCuts;
    this.log = log;
    this.stopwatch = stopwatch;
    this.workers = workers;
    this.history = new History(testbed.project().state());
    this.use = new ResourceUse(log, stopwatch);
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
   * @param told is given the moves of each spec that has some
   */
  public SubjectSweep against(SweepRecord record, Consumer<List<Move>> told) {
    moves = Optional.of(new LiveMoves(record, selection, told.andThen(this::show)));
    return this;
  }

  /** A file's row that only sums up its cases says nothing beside theirs. */
  private void show(List<Move> some) {
    some.stream()
        .filter(
            move ->
                selection.concerns(move)
                    && (some.size() == 1 || move.after().filter(Judgement::sumsUpCases).isEmpty()))
        .forEach(move -> testbed.context().progress().moved(testbed.name(), move));
  }

  /** Hands each result on, once it is logged. */
  public SubjectSweep telling(Consumer<Result> other) {
    listener = other;
    return this;
  }

  boolean hasRecord() {
    return moves.isPresent();
  }

  /** What has moved so far, against that record. */
  public List<Move> moves() {
    return moves.map(LiveMoves::all).orElse(List.of());
  }

  Optional<Judgement> recorded(SpecId spec) {
    return moves.flatMap(it -> it.recorded(spec));
  }

  /** The rows of the specs and cases so far. */
  public NavigableMap<SpecId, Judgement> rows() {
    return rows;
  }

  /** What the specs so far showed of the reference. */
  public ReferenceHealth.State reference() {
    return health.state();
  }

  /** Takes the rows that an interrupted sweep left in the log, and says whether there are any. */
  boolean resume() {
    moves.ifPresent(LiveMoves::noteGone);
    if (!rows.isEmpty() || !reference().works()) {
      return false;
    }
    if (log.hadStaleCache()) {
      warnings.add("The interrupted sweep had found a short cut wrong" + RAN_AGAIN);
      return false;
    }
    SortedMap<SpecId, Judgement> logged = log.rows();
    for (SpecId spec : logged.isEmpty() ? List.<SpecId>of() : selection.specs()) {
      if (logged.containsKey(spec)) {
        resumed++;
        Map<SpecId, Judgement> cases = spec.isCase() ? Map.of() : spec.casesIn(logged);
        rows.put(spec, logged.get(spec));
        rows.putAll(cases);
        (cases.isEmpty() ? List.of(logged.get(spec)) : cases.values()).forEach(health::note);
      }
    }
    return resumed > 0;
  }

  /** Forgets every row, since a short cut was wrong about a spec. */
  void startOver(SpecId witness, Event.ShortCut finding) {
    warnings.add(
        finding == Event.ShortCut.STALE_CACHE
            ? "The reference's answer to "
                + witness
                + " is not the cached one"
                + RAN_AGAIN
                + " If a file of the reference changed, add it to reference.inputs."
            : witness + " has its recorded row in a batch, and another alone" + RAN_AGAIN);
    confirmed = 0;
    rows.clear();
    resumed = 0;
    health = new ReferenceHealth(testbed.project().format());
    use.forgetNearBounds();
  }

  /** Logs the runs and their output. Any thread may call it. */
  void store(Event.Finished finished) {
    Result result = finished.result();
    use.log(finished.attempt(), false);
    if (!result.judgement().isMatch() || !result.flaky().isEmpty()) {
      keepOutput(result);
    }
  }

  void take(Event.Finished finished) {
    Result result = finished.result();
    use.charge(finished.attempt());
    use.noteNearBounds(result);
    confirmed += finished.attempt().tookAShortCut() ? 1 : 0;
    health.note(result);
    remarks.note(result);
    if (!hasRecord() && testbed.project().format().oracle() == Format.Oracle.REFERENCE) {
      referenceErrors.note(result);
    }
    if (result.mayHaveBeenRefused()) {
      refused.add(result.spec());
    }
    result.forEachRow(rows::put);
    wants =
        wants.plus(
            new Wants(
                result.job().settings().want().isPresent() && result.judgement().isMatch(),
                result.subjectSucceeded()));
    result.flaky().forEach(log::addFlaky);
    log.add(new Row(result.spec(), result.judgement()), result.cases());
    history.note(finished, moves.filter(it -> it.note(result)).isPresent());
    listener.accept(result);
  }

  /** Keeps in the log what the subject wrote, and what it was held against. */
  public void keepOutput(Result result) {
    Map<String, Transcript> sides = new HashMap<>();
    result.wanted().ifPresent(wanted -> sides.put(Interpreter.REFERENCE, wanted));
    result.subject().ifPresent(run -> sides.put(run.by().name(), run.transcript()));
    Classifier classifier = result.classifier();
    log.output().keep(result.spec(), sides, classifier.rules(), classifier.redactor());
    log.output().keepUnmet(result.spec(), result.unmet(), classifier.redactor());
  }

  /**
   * Refuses a sweep that proves nothing, and notes what may make its rows prove less.
   *
   * @param isShard whether other sweeps have the rest of the selection. If that is the whole suite,
   *     their merge judges whether anything was compared
   */
  void conclude(Engine engine, boolean isShard) {
    testbed
        .inputs()
        .files()
        .requireHeld(
            warning -> testbed.context().warn().accept(BySubject.label(testbed.name(), warning)));
    warnings.addAll(0, testbed.project().format().warnings(selection, testbed.files(Map.of())));
    warnings.addAll(remarks.warnings());
    shortCuts.batches().flatMap(BatchHealth::warning).ifPresent(warnings::add);
    if (!refused.isEmpty()) {
      warnings.add(
          refused.first()
              + (refused.size() > 1 ? " and " + (refused.size() - 1) + " more" : "")
              + " may have been refused a write. "
              + RefusedWrite.REMEDY);
    }
    if (isShard) {
      if (!selection.full()) {
        health.requireSomethingCompared(
            testbed.selecting(
                selection.only(selection.specs().stream().filter(rows::containsKey).toList())),
            engine);
      }
      return;
    }
    health.requireSomethingCompared(testbed, engine);
    reference().warning().or(referenceErrors::warning).ifPresent(warnings::add);
    use.runaways().ifPresent(warnings::add);
    if (selection.full() && resumed == 0) {
      history.retain(selection.all());
      wants.warning().ifPresent(warnings::add);
    }
  }

  public Wants wants() {
    return wants;
  }

  /** What has been found and spent so far. */
  public Summary summary() {
    Tally files = Tally.of(rows, false);
    ConfigFile file = testbed.config().file();
    double timeScale = Setting.timeScaleOf(file.caller());
    KnownGaps known =
        KnownGaps.among(testbed.config().overrides(), id -> selection.exists(id) || id.isIn(rows))
            .and(testbed.project().statedGaps(selection));
    return new Summary(
        rows,
        new SummaryFigures(
            files.total(),
            files.byName(),
            SummaryFigures.Cases.of(rows),
            resumed,
            confirmed == 0 ? null : confirmed,
            use.nearBounds(),
            use.cpu(),
            stopwatch.others().map(Duration::toMillis).orElse(null),
            stopwatch.phaseMillis(),
            stopwatch.elapsed().toMillis(),
            workers,
            Spelling.of(testbed.isolation()),
            OsText.of(log.folder()),
            warnings.isEmpty() ? null : List.copyOf(warnings),
            SummaryFigures.Explained.of(
                known.count(rows), known.closed(rows, selection.all()), log.flaky()),
            file.platform().isEmpty() ? null : file.platform(),
            timeScale == 1 ? null : timeScale));
  }

  /** Leaves what it learnt for the next sweep, however it ended. */
  void close() {
    try (log;
        AnswerCache cache = shortCuts.cache()) {
      // Nothing tells which rows and answers came before that change.
      if (!RunLog.hasEnded(log.folder())
          && testbed.inputs().guard().changedInAFolder(true).isPresent()) {
        log.discardRows();
        cache.clear();
      }
      history.save(moves().stream().map(move -> selection.jobOf(move.spec())));
    } catch (Fault e) {
      testbed.context().warn().accept(String.valueOf(e.getMessage()));
    }
  }
}

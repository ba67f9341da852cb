package dev.specsweep.sweep.command;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.Stopwatch;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.SlowSpecs;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** {@code run}: a sweep that ends by replacing the record. */
public final class RecordUpdate {
  /**
   * What to sweep.
   *
   * @param failedOnly whether to leave out the specs whose rows are MATCH
   */
  public record Request(
      List<String> paths, boolean failedOnly, boolean resume, boolean cache, int workers) {
    /** A scheduler with these workers, whose cache may confirm the rows of a record. */
    public Scheduler scheduler(Testbed testbed, Supplier<Optional<SweepRecord>> record) {
      return new Scheduler(
          testbed,
          workers,
          cache ? CachedAnswers.open(testbed, record) : CachedAnswers.NONE,
          testbed.context().interrupt());
    }
  }

  /**
   * What came of it.
   *
   * @param before the header of the record that was replaced, if there was one
   */
  public record Report(Summary summary, Optional<Header> before, Header header, List<Move> moves) {}

  private static final String COMMAND = "run";

  private RecordUpdate() {}

  /** The specs that a request selects. */
  public static Selection select(
      Project project, List<String> paths, boolean failedOnly, Context context) {
    Selection selection = Specs.select(project, paths, context);
    if (!failedOnly) {
      return selection;
    }
    Map<SpecId, Judgement> rows = project.record().require().judgements();

    return selection.narrowed(spec -> !Judgement.MATCH.equals(rows.get(spec)));
  }

  public static Report run(Project given, Request request, Context context) {
    Stopwatch stopwatch = new Stopwatch();
    RecordFolder folder = given.record();
    try (WorkFolder work = context.openWorkFolder();
        RecordLock lock = RecordLock.toWrite(folder)) {
      stopwatch.forgetChildren();
      Optional<SweepRecord> old = folder.read();
      stopwatch.mark("prepare");
      StateFolder state = given.state();
      Optional<Resumption> resumption =
          request.resume()
              ? Resumption.find(given.config().file().unfinishedRun(), context)
              : Optional.empty();
      Project project = resumption.map(earlier -> earlier.inItsFormat(given)).orElse(given);
      Resumption.Asked asked =
          new Resumption.Asked(context.caller().folder(), request.paths(), request.failedOnly());
      asked = resumption.isPresent() ? resumption.get().reconcile(asked) : asked;
      Caller asker = new Caller(asked.folder(), context.caller().environment());
      Selection selection =
          select(
              new Project(asker, project.config(), project.format(), project.version()),
              asked.paths(),
              asked.failedOnly(),
              context);
      Testbed testbed =
          Testbed.open(work, project, selection, context, stopwatch, Testbed.TreeLife.KEPT);
      requireMixable(folder, old, testbed.header(), selection.full());
      resumption.ifPresent(earlier -> earlier.requireUnchanged(testbed));
      Scheduler scheduler = request.scheduler(testbed, () -> old);
      try (RunLog log =
          resumption.isPresent()
              ? state.open(resumption.get().log())
              : Sweep.newLog(
                  project,
                  Sweep.facts(COMMAND, scheduler)
                      .selecting(asked.folder(), asked.paths(), asked.failedOnly()))) {
        Summary summary =
            new Sweep(scheduler, log, stopwatch)
                .run("", SlowSpecs.first(state, selection.specs()), selection);
        selection.requireNamed(summary.rows().keySet(), SweepRecord.rowsOf(old).keySet());
        Report report = write(folder, old, testbed.header(), selection.scope(), summary, context);
        endQuietly(log, summary, context);
        return report;
      }
    }
  }

  /** Refuses to put the rows of part of a suite among rows that were made under another header. */
  public static void requireMixable(
      RecordFolder folder, Optional<SweepRecord> old, Header header, boolean full) {
    if (!full && old.isPresent() && !old.get().header().equals(header)) {
      throw new Fault(
          folder.verdictsName()
              + ": its header differs from this sweep's, so new rows cannot be mixed in; sweep the whole suite with `specsweep run"
              + (header.version().compareTo(old.get().header().version()) > 0 ? " --upgrade`" : "`")
              + old.get().header().contrast("record", header, "now"));
    }
  }

  /** Replaces the rows in a scope with a sweep's. The caller holds the record's lock. */
  public static Report write(
      RecordFolder folder,
      Optional<SweepRecord> old,
      Header header,
      Predicate<SpecId> scope,
      Summary summary,
      Context context) {
    SweepRecord record =
        new SweepRecord(header, SweepRecord.rowsOf(old)).replacing(scope, summary.rows());
    context.interrupt().commit(() -> folder.write(record));
    return new Report(
        summary,
        old.map(SweepRecord::header),
        header,
        Move.between(old.orElse(new SweepRecord(header, new TreeMap<>())), record));
  }

  /** The record is written, so nothing may turn this sweep into a fault any more. */
  private static void endQuietly(RunLog log, Summary summary, Context context) {
    try {
      log.end(summary.figures());
    } catch (Fault e) {
      context.warn().accept(String.valueOf(e.getMessage()));
    }
  }
}

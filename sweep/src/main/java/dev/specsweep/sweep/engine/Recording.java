package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.cache.ReferenceCache;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Shortcuts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** {@code run}: a sweep that ends by replacing the record. */
public final class Recording {
  /**
   * What to sweep.
   *
   * @param failedOnly whether to leave out the specs whose rows are MATCH
   */
  public record Request(
      List<String> paths, boolean failedOnly, boolean resume, boolean cache, int workers) {}

  /**
   * What came of it.
   *
   * @param before the header of the record that was replaced, if there was one
   */
  public record Report(Summary summary, Optional<Header> before, Header header, List<Move> moves) {}

  private static final String COMMAND = "run";

  private Recording() {}

  /** The specs that a request selects. */
  public static Selection select(Project project, List<String> paths, boolean failedOnly) {
    Selection selection = project.select(paths);
    if (!failedOnly) {
      return selection;
    }
    Map<String, Judgement> rows = project.record().require().judgements();

    return selection.narrowed(spec -> !Judgement.MATCH.equals(rows.get(spec)));
  }

  public static Report run(Project project, Request request, Context context) {
    Stopwatch stopwatch = new Stopwatch();
    RecordFolder folder = project.record();
    try (WorkFolder work = WorkFolder.open(context.caller().environment());
        RecordLock lock = RecordLock.toWrite(folder)) {
      stopwatch.zero(true);
      Optional<SweepRecord> old = folder.read();
      stopwatch.mark("prepare");
      StateFolder state = project.config().file().state();
      Optional<Resumption> resumption =
          request.resume() ? Resumption.find(state.lastOf(COMMAND), context) : Optional.empty();
      Resumption.Asked asked =
          new Resumption.Asked(context.caller().folder(), request.paths(), request.failedOnly());
      asked = resumption.isPresent() ? resumption.get().reconcile(asked) : asked;
      Caller asker = new Caller(asked.folder(), context.caller().environment());
      Selection selection =
          select(
              new Project(asker, project.config(), project.format()),
              asked.paths(),
              asked.failedOnly());

      Sweep sweep = new Sweep(work, project, selection.suite(), context, stopwatch);
      if (!selection.full() && old.isPresent() && !old.get().header().equals(sweep.header())) {
        throw new Fault(
            folder.verdictsName()
                + ": its header differs from this sweep's, so new rows cannot be mixed in; sweep the whole suite with `specsweep run`"
                + old.get().header().contrast("record", sweep.header(), "now"));
      }
      resumption.ifPresent(earlier -> earlier.requireUnchanged(sweep));
      Optional<ReferenceCache> cache = request.cache() ? sweep.openCache() : Optional.empty();
      cache.ifPresent(it -> work.beforeClosing(it::close));
      SortedMap<String, Judgement> before =
          old.map(SweepRecord::judgements).orElseGet(SweepRecord::bySpec);
      try (RunLog log =
          resumption.isPresent()
              ? state.open(resumption.get().log())
              : Pass.newLog(sweep, COMMAND, request.workers(), asked.json())) {
        Summary summary =
            new Pass(sweep, log, request.workers(), stopwatch)
                .run(
                    "",
                    SlowSpecs.first(state, selection.specs()),
                    selection.full(),
                    Observer.all(),
                    new Shortcuts(cache, before));
        SweepRecord record =
            new SweepRecord(sweep.header(), before).replacing(selection.scope(), summary.rows());
        context.interrupt().commit(() -> folder.write(record));
        endQuietly(log, summary, context);
        return new Report(
            summary,
            old.map(SweepRecord::header),
            sweep.header(),
            Move.between(before, record.judgements()));
      }
    }
  }

  /** The record is written, so nothing may turn this sweep into a fault any more. */
  private static void endQuietly(RunLog log, Summary summary, Context context) {
    try {
      log.end(summary.json());
    } catch (Fault e) {
      context.warn().accept(String.valueOf(e.getMessage()));
    }
  }
}

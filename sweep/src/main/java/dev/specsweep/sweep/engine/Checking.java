package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Shortcuts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code check}: a sweep that is held against the record, which it never writes. */
public final class Checking {
  /**
   * A row that is not as the record has it.
   *
   * @param again the spec's row when it was repeated alone; a new or vanished spec is not repeated
   */
  public record Finding(Move move, Optional<Judgement> again) {
    public boolean unstable() {
      return again.isPresent() && !again.equals(move.after());
    }

    /** Whether a ratchet lets it through. A row that cannot be repeated is no improvement. */
    public boolean improves() {
      return move.isImprovement() && !unstable();
    }
  }

  /** What came of a check. */
  public record Report(Summary summary, List<Finding> findings) {}

  private Checking() {}

  public static Report run(Project project, List<String> paths, int workers, Context context) {
    Stopwatch stopwatch = new Stopwatch();
    RecordFolder folder = project.record();
    try (WorkFolder work = WorkFolder.open(context.caller().environment());
        RecordLock lock = RecordLock.toRead(folder)) {
      stopwatch.zero(true);
      SweepRecord record = folder.require();
      stopwatch.mark("prepare");
      Selection selection = project.select(paths);
      Sweep sweep = new Sweep(work, project, selection.suite(), context, stopwatch);
      requireComparable(folder, record, sweep.header());
      try (RunLog log = Pass.newLog(sweep, "check", workers, Map.of())) {
        Summary summary =
            new Pass(sweep, log, workers, stopwatch)
                .run(
                    "",
                    SlowSpecs.first(project.config().file().state(), selection.specs()),
                    selection.full(),
                    Observer.all(),
                    Shortcuts.NONE);
        List<Move> moves = Move.between(record.select(selection.scope()), summary.rows());
        List<Finding> findings = repeatAlone(sweep, moves);
        log.end(summary.json());
        return new Report(summary, findings);
      }
    }
  }

  public static void requireComparable(RecordFolder folder, SweepRecord record, Header now) {
    if (!record.header().equals(now)) {
      throw new Fault(
          folder.verdictsName()
              + ": its header differs from this sweep's, so the rows are not comparable; use the reference and settings"
              + " that made it, or write a new record with `specsweep run`"
              + record.header().contrast("record", now, "now"));
    }
  }

  private static List<Finding> repeatAlone(Sweep sweep, List<Move> moves) {
    List<String> moved =
        moves.stream()
            .filter(move -> move.before().isPresent() && move.after().isPresent())
            .map(Move::spec)
            .toList();
    Map<String, Judgement> again = new HashMap<>();
    sweep.runShowing(
        "repeating what moved", moved, 1, result -> again.put(result.spec(), result.judgement()));
    return moves.stream()
        .map(move -> new Finding(move, Optional.ofNullable(again.get(move.spec()))))
        .toList();
  }
}

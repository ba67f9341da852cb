package dev.specsweep.sweep.command;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.diff.SuiteChanges;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.context.Context;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** {@code check --against}: one subject's record at the commit where this branch left another. */
public record BaseBranch(
    ConfigFile config, String revision, String commit, Optional<RecordSource.Found> found) {
  /** The rows that are worse than they were there, and that no {@code known} covers. */
  public record Outcome(String revision, String commit, List<Move> worse) {}

  public static BaseBranch find(ConfigFile config, String revision, Context context) {
    if (Git.checkoutAround(config.folder()).isEmpty()) {
      throw new Fault(
          "--against: " + config.name() + " is not in a git checkout; leave the option out");
    }
    String commit = new Git(context.caller(), config.folder()).forkFrom(revision);
    Optional<RecordSource.Found> found = RecordSource.atCommit(config, commit, context.caller());
    if (found.isEmpty() && RecordSource.atCommit(config, "HEAD", context.caller()).isEmpty()) {
      throw new Fault(
          "--against: git has no "
              + config.record().verdictsName()
              + ", here or in "
              + revision
              + "; commit the record first");
    }
    if (found.isEmpty()) {
      context
          .warn()
          .accept(
              revision
                  + " had no "
                  + config.record().verdictsName()
                  + " yet, so every spec is new since then");
    }
    return new BaseBranch(config, revision, commit, found);
  }

  public Outcome compare(Check.Report report, Context context) {
    SortedMap<SpecId, Judgement> rows = report.summary().rows();
    SweepRecord now = new SweepRecord(config.record().require().header(), rows);
    List<Move> plain = found.map(base -> Move.between(base.record(), now)).orElse(List.of());
    List<Move> moves =
        plain.isEmpty()
            ? plain
            : SuiteDigests.of(config, context)
                .map(
                    digests ->
                        new SuiteChanges(
                                found.orElseThrow().digests(context.warn())::of, digests::of)
                            .explain(plain))
                .orElse(plain);
    KnownGaps known = new RecordSource.Found(now, Optional.of(config)).known(context);
    return new Outcome(
        revision,
        commit,
        moves.stream()
            .filter(move -> isWorse(move, rows) && known.reasonFor(move.spec()).isEmpty())
            .sorted(Move.WORST_FIRST)
            .toList());
  }

  /**
   * A spec may come and go, but a case that passed must not vanish from a file that stays as it
   * was. A row that is wrong in a new place is worse, whatever else it gained.
   */
  private static boolean isWorse(Move move, SortedMap<SpecId, Judgement> rows) {
    if (move.before().isEmpty()) {
      return false;
    }
    Judgement was = move.before().get();
    if (move.after().isEmpty()) {
      return was.isMatch()
          && rows.containsKey(move.spec().wholeFile())
          && move.inSuite() != Move.InSuite.EDITED;
    }
    Judgement is = move.after().get();
    return !is.sumsUpCases()
        && (move.direction() == Move.Direction.WORSE
            || (was.verdict() == Verdict.DIFF
                && !was.where().isEmpty()
                && is.compared()
                && !is.isMatch()
                && (is.verdict() != Verdict.DIFF
                    || (!is.where().equals(was.where()) && !is.where().isWithin(was.where())))));
  }
}

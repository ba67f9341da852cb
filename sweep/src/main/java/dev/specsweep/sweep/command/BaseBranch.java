package dev.specsweep.sweep.command;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.diff.SuiteChanges;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    Git git = new Git(context.caller(), config.folder());
    String commit = git.forkFrom(revision);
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
      requireNoneMoved(git, commit, revision, config);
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

  /** A record that only moved is not new, and to take it for new would compare nothing. */
  private static void requireNoneMoved(Git git, String commit, String revision, ConfigFile config) {
    git.output(
            "diff",
            "--name-only",
            "--no-renames",
            "--diff-filter=D",
            commit,
            "--",
            ":/*" + RecordFolder.VERDICTS)
        .lines()
        .findFirst()
        .ifPresent(
            old -> {
              throw new Fault(
                  "--against: "
                      + revision
                      + " has no "
                      + config.record().verdictsName()
                      + ", and its "
                      + old
                      + " has gone; move a record in a change of its own, and check that with `specsweep diff "
                      + revision
                      + ":"
                      + old
                      + " "
                      + config.record().verdictsName()
                      + "`");
            });
  }

  public Outcome compare(Check.Report report, Context context) {
    SortedMap<SpecId, Judgement> rows = report.summary().rows();
    SweepRecord now = new SweepRecord(config.record().require().header(), rows);
    found
        .map(base -> base.record().header())
        .filter(then -> !then.equals(now.header()))
        .ifPresent(
            then ->
                context
                    .warn()
                    .accept(
                        "the record's header has changed since "
                            + revision
                            + ", and other rules or bounds can hide a regression"
                            + then.contrast("was", now.header(), "now")));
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
    Set<String> swept = rows.keySet().stream().map(SpecId::file).collect(Collectors.toSet());

    Optional<Path> suite =
        report.full() && config.hasSuite()
            ? Optional.of(Project.of(context.caller(), config).config().suite().root())
            : Optional.empty();
    Predicate<Move> excluded =
        move ->
            move.after().isEmpty()
                && move.before().filter(Judgement::isMatch).isPresent()
                && !swept.contains(move.spec().file())
                && suite.filter(folder -> holds(folder, move.spec().file())).isPresent();
    return new Outcome(
        revision,
        commit,
        moves.stream()
            .filter(excluded.or(move -> isWorse(move, rows)))
            .filter(move -> known.reasonFor(move.spec()).isEmpty())
            .sorted(Move.WORST_FIRST)
            .toList());
  }

  /** A spec that was renamed to another case has gone, even if its old name still finds it. */
  private static boolean holds(Path suite, String name) {
    return Files.exists(OsText.resolve(suite, name))
        && Stream.iterate(OsText.path(name), Objects::nonNull, Path::getParent)
            .allMatch(part -> Folders.otherSpelling(suite.resolve(part)).isEmpty());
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

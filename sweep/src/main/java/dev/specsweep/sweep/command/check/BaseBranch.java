package dev.specsweep.sweep.command.check;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.Rate;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.OverrideTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code check --against}: one subject's record at the commit where this branch left another. */
public record BaseBranch(
    ConfigFile config, String revision, String commit, Optional<RecordSource.Found> found) {
  /**
   * What this branch has lost and gained.
   *
   * @param worse the rows that are worse than they were there, and that no {@code known} of this
   *     branch excuses
   */
  public record Outcome(
      String revision, String commit, List<Move> worse, int fixed, Rate before, Rate now) {}

  public static BaseBranch find(ConfigFile config, String revision, Context context) {
    if (Git.checkoutAround(config.folder()).isEmpty()) {
      throw new Fault(
          "--against: " + config.name() + " is not in a git checkout; leave the option out");
    }
    Git git = new Git(context.caller(), config.folder());
    String commit = git.forkFrom(revision);
    Optional<ConfigFile> then = configAt(git, commit, config);
    Optional<RecordSource.Found> found =
        RecordSource.atCommit(config, commit, context.caller())
            .or(
                () ->
                    then.filter(old -> !old.subject().equals(config.subject()))
                        .flatMap(old -> RecordSource.atCommit(old, commit, context.caller())))
            .map(record -> new RecordSource.Found(record.record(), then, record.digestsText()));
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

  /**
   * The config in a commit, as the same subject saw it. If one subject has gone since and this one
   * came, it was renamed.
   */
  private static Optional<ConfigFile> configAt(Git git, String commit, ConfigFile now) {
    List<ConfigFile> were =
        git.attempt(
                "cat-file", "blob", commit + ":./" + OsText.of(now.folder().relativize(now.path())))
            .map(text -> now.withText(TextFiles.decode(OsText.encode(text))).subjects())
            .orElse(List.of());
    Map<String, ConfigFile> gone = BySubject.index(were, ConfigFile::subject);
    Map<String, ConfigFile> added = BySubject.index(now.subjects(), ConfigFile::subject);
    if (gone.containsKey(now.subject())) {
      return Optional.of(gone.get(now.subject()));
    }
    now.subjects().forEach(one -> gone.remove(one.subject()));
    were.forEach(one -> added.remove(one.subject()));
    if (!gone.isEmpty() && gone.size() + added.size() > 2) {
      throw new Fault(
          "--against: subjects have gone and others have come, so it is not clear which record to compare with; rename one subject in a change of its own");
    }
    return gone.values().stream().findFirst();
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
    if (found.isEmpty()) {
      return new Outcome(
          revision, commit, List.of(), 0, Rate.NONE, Rate.of(report.ledger().require()));
    }
    SweepResult result = report.result();
    Header then = found.get().record().header();
    if (!then.isComparableWith(result.header())) {
      context
          .warn()
          .accept(
              "the record's header has changed since "
                  + revision
                  + ", and other rules or bounds can hide a regression"
                  + then.contrast("was", result.header(), "now"));
    }

    boolean isWhole = report.full() && report.notRun() == 0;
    Set<String> swept =
        result.rows().keySet().stream().map(SpecId::file).collect(Collectors.toSet());
    Predicate<SpecId> ran =
        spec ->
            isWhole
                || result.rows().containsKey(spec)
                || result.rows().containsKey(spec.wholeFile());
    Optional<Path> suite =
        Optional.of(config)
            .filter(ConfigFile::hasSuite)
            .map(file -> Project.of(context.caller(), file).config().suite().root());
    Predicate<Move> excluded =
        move ->
            move.after().isEmpty()
                && move.before().filter(Judgement::isMatch).isPresent()
                && !swept.contains(move.spec().file())
                && suite.filter(folder -> holds(folder, move.spec().file())).isPresent();
    SweepRecord now = report.ledger().require().replacing(ran, result.rows());
    List<Move> moves = report.ledger().compare(found.get(), result, ran);
    return new Outcome(
        revision,
        commit,
        moves.stream()
            .filter(excluded.or(Move::isLoss))
            .filter(excuses(now, suite, context).negate())
            .sorted(Move.WORST_FIRST)
            .toList(),
        (int)
            moves.stream()
                .filter(move -> move.kind() == Move.Kind.FIXED && !now.hasCases(move.spec()))
                .count(),
        Rate.of(found.get().record()),
        Rate.of(now));
  }

  /** A gap that the base knew already says nothing of what this branch did. */
  private Predicate<Move> excuses(SweepRecord now, Optional<Path> suite, Context context) {
    KnownGaps known = new RecordSource.Found(now, Optional.of(config)).known(context);
    RecordSource.Found base = found.orElseThrow();
    KnownGaps knownThen =
        KnownGaps.among(
            base.config().map(OverrideTables::read).orElse(List.of()),
            id -> id.isIn(base.record().judgements()));
    return move -> {
      Optional<String> reason = known.reasonFor(move.spec());
      if (reason.isEmpty() || reason.equals(knownThen.reasonFor(move.from().orElse(move.spec())))) {
        return false;
      }
      // A gap that a split case states lies in the case's own file.
      return !reason.get().equals(known.stated().get(move.spec()))
          || new Git(context.caller(), suite.orElseThrow())
              .attempt("diff", "--name-only", commit, "--", ":(literal)" + move.spec().file())
              .filter(String::isEmpty)
              .isEmpty();
    };
  }

  /** A spec that was renamed to another case has gone, even if its old name still finds it. */
  private static boolean holds(Path suite, String name) {
    return Files.exists(OsText.resolve(suite, name))
        && Stream.iterate(OsText.path(name), Objects::nonNull, Path::getParent)
            .allMatch(part -> Folders.otherSpelling(suite.resolve(part)).isEmpty());
  }
}

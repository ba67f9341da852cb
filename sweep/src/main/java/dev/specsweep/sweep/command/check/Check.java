package dev.specsweep.sweep.command.check;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.changes.ChangedSpecs;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code check}: a sweep that is held against the record, which it never writes. */
public final class Check {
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

  /** Which moves pass. */
  public enum Tolerance {
    NONE,
    IMPROVEMENTS;

    boolean refuses(Finding finding) {
      return this == NONE || !finding.improves();
    }
  }

  /**
   * How to check.
   *
   * @param failFast whether to stop at the first move that fails
   * @param preview whether to go on if the header is not the record's
   * @param first if present, these specs run first, and then the likeliest failures
   */
  public record Request(
      Tolerance tolerance, boolean failFast, boolean preview, Optional<List<SpecId>> first) {}

  /**
   * One subject, ready to be checked. The check closes its cache.
   *
   * @param changed what {@code --changed} left out
   */
  public record Subject(
      Testbed testbed,
      Ledger ledger,
      ShortCuts shortCuts,
      Consumer<Result> listener,
      Optional<ChangedSpecs> changed) {
    private Subject narrowed(Predicate<SpecId> keep) {
      return new Subject(
          testbed.selecting(testbed.selection().narrowed(keep)),
          ledger,
          shortCuts,
          listener,
          changed);
    }
  }

  /**
   * What came of one subject's check.
   *
   * @param swept what it ran here; merged shards ran elsewhere
   * @param full whether the whole suite was selected
   * @param against how it compares with the base branch, if that was asked
   */
  public record Report(
      Ledger ledger,
      Summary summary,
      SweepResult result,
      List<Finding> findings,
      Tolerance tolerance,
      Optional<Subject> swept,
      boolean full,
      Optional<BaseBranch.Outcome> against) {
    public Report against(BaseBranch.Outcome outcome) {
      return new Report(
          ledger, summary, result, findings, tolerance, swept, full, Optional.of(outcome));
    }

    /**
     * This report, once a record has taken some of its moves. Empty if that record differs in any
     * other way.
     */
    public Optional<Report> heldAgainst(Ledger newer) {
      Set<Move> left = Set.copyOf(newer.compare(result));
      List<Finding> still =
          findings.stream().filter(finding -> left.contains(finding.move())).toList();
      return Optional.of(new Report(newer, summary, result, still, tolerance, swept, full, against))
          .filter(report -> report.comparable() && still.size() == left.size());
    }

    /** Whether its header is the record's. */
    public boolean comparable() {
      return ledger.isComparable(result.header());
    }

    /** How many of the selected specs it did not get to. */
    public int notRun() {
      return (int)
          swept.stream()
              .flatMap(it -> it.testbed.selection().specs().stream())
              .filter(spec -> !result.rows().containsKey(spec))
              .count();
    }

    public Optional<ChangedSpecs> changed() {
      return swept.flatMap(Subject::changed);
    }

    /** The findings, regressions first. */
    public List<Finding> worstFirst() {
      return findings.stream()
          .sorted(Comparator.comparing(Finding::move, Move.WORST_FIRST))
          .toList();
    }

    /** The rows that are worse than on the base branch, regressions first. */
    public List<Move> worseThanBase() {
      return against.map(BaseBranch.Outcome::worse).orElse(List.of());
    }

    /** Those of them that are no findings, since this branch has recorded them. */
    public List<Move> recordedLosses() {
      Set<SpecId> found =
          findings.stream()
              .filter(this::fails)
              .map(finding -> finding.move().spec())
              .collect(Collectors.toSet());
      return worseThanBase().stream().filter(move -> !found.contains(move.spec())).toList();
    }

    public boolean fails(Finding finding) {
      return tolerance.refuses(finding);
    }

    public boolean hasFailure() {
      return findings.stream().anyMatch(this::fails) || !worseThanBase().isEmpty();
    }

    public boolean passed() {
      return comparable() && notRun() == 0 && !hasFailure();
    }
  }

  /** Which of the selected specs to run. */
  public enum Narrowing {
    NONE,
    /** Those that failed their last check. */
    FAILED,
    /** Those that a change since the map of coverage can matter to. */
    CHANGED
  }

  private Check() {}

  /** Checks the specs that a filter selects. */
  public static Map<String, Report> run(
      List<Project> projects,
      SpecFilter filter,
      Narrowing narrowing,
      boolean takesShortCuts,
      Request request,
      Context context) {
    try (Workspace workspace = new Workspace(context)) {
      Map<String, Ledger> ledgers = workspace.lock(Project.filesOf(projects), false);
      ledgers.values().forEach(Ledger::require);
      List<Subject> subjects = new ArrayList<>();
      for (Testbed testbed : workspace.prepare(projects, filter)) {
        Ledger ledger = requireNonNull(ledgers.get(testbed.name()));
        Optional<ChangedSpecs> changed =
            narrowing == Narrowing.CHANGED
                ? Optional.of(ChangedSpecs.of(testbed, ledger.require()))
                : Optional.empty();
        Subject all =
            new Subject(
                testbed,
                ledger,
                takesShortCuts && testbed.selection().specs().size() > ShortCuts.FEWEST_AUDITS
                    ? ShortCuts.open(testbed, ledger.record(), Optional.empty())
                    : ShortCuts.NONE,
                result -> {},
                changed);
        subjects.add(
            changed
                .map(ChangedSpecs::leftOut)
                .filter(left -> !left.isEmpty())
                .map(left -> all.narrowed(Predicate.not(left::contains)))
                .orElse(all));
      }
      return CheckSweep.run(
          narrowing == Narrowing.FAILED ? thatFailed(subjects, context) : subjects,
          request,
          workspace.engine(),
          workspace);
    }
  }

  /** To pass on nothing would prove nothing, so if none failed, all are checked. */
  private static List<Subject> thatFailed(List<Subject> subjects, Context context) {
    List<Subject> narrowed = new ArrayList<>();
    boolean any = false;
    for (Subject subject : subjects) {
      Subject some =
          subject.narrowed(Set.copyOf(History.failed(subject.testbed.project().state()))::contains);
      Selection selection = some.testbed.selection();
      any |=
          !selection.specs().isEmpty()
              || !subject.ledger.require().select(selection.scope()).isEmpty();
      narrowed.add(some);
    }
    if (!any) {
      context
          .warn()
          .accept("none of these specs failed its last check, so all of them are checked");
    }
    return any ? narrowed : subjects;
  }

  public static boolean passed(Map<String, Report> reports) {
    return reports.values().stream().allMatch(Report::passed);
  }

  /** Whether some move fails. A preview without one has neither passed nor failed. */
  public static boolean failed(Map<String, Report> reports) {
    return reports.values().stream().anyMatch(Report::hasFailure);
  }

  /** The findings of some moves, given the rows of those that were repeated. */
  public static List<Finding> findings(List<Move> moves, Map<SpecId, Judgement> again) {
    return moves.stream()
        .map(move -> new Finding(move, Optional.ofNullable(again.get(move.spec()))))
        .toList();
  }
}

package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.BySubject;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.Stopwatch;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.results.Sweeps;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** {@code check}: a sweep that is held against the record, which it never writes. */
public final class Check {
  /**
   * A row that is not as the record has it.
   *
   * @param again the spec's row when it was repeated alone; a new or vanished spec is not repeated
   * @param better whether the move, seen among those of its file, makes nothing worse
   */
  public record Finding(Move move, Optional<Judgement> again, boolean better) {
    public boolean unstable() {
      return again.isPresent() && !again.equals(move.after());
    }

    /** Whether a ratchet lets it through. A row that cannot be repeated is no improvement. */
    public boolean improves() {
      return better && !unstable();
    }
  }

  /** Which moves pass. */
  public enum Tolerance {
    NONE,
    IMPROVEMENTS
  }

  /** What came of one subject's check. */
  public record Report(
      Summary summary, List<Finding> findings, Tolerance tolerance, Map<SpecId, SplitCase> split) {
    public boolean fails(Finding finding) {
      return tolerance == Tolerance.NONE || !finding.improves();
    }

    public boolean passed() {
      return findings.stream().noneMatch(this::fails);
    }
  }

  private Check() {}

  public static Map<String, Report> run(
      List<Project> projects,
      SpecFilter filter,
      int workers,
      Tolerance tolerance,
      Context context) {
    Stopwatch stopwatch = new Stopwatch();
    try (WorkFolder work = context.openWorkFolder();
        RecordLock lock = RecordLock.toRead(Project.filesOf(projects));
        Sweeps sweeps = new Sweeps("check", stopwatch)) {
      stopwatch.forgetChildren();
      Map<String, SweepRecord> records =
          BySubject.map(
              BySubject.index(projects, Project::name), project -> project.record().require());
      stopwatch.mark("prepare");
      List<Target> targets = Specs.select(projects, filter, context);
      List<Testbed> testbeds =
          Testbed.open(work, targets, context, stopwatch, Testbed.TreeLife.KEPT);
      Function<Testbed, SweepRecord> recordOf =
          testbed -> requireNonNull(records.get(testbed.project().name()));
      testbeds.forEach(
          testbed ->
              requireComparable(
                  testbed.project().record(), recordOf.apply(testbed), testbed.header()));
      for (int i = 0; i < targets.size(); i++) {
        sweeps.add(
            new Scheduler(testbeds.get(i), workers),
            targets.get(i).selection(),
            UnaryOperator.identity());
      }
      sweeps.run("", sweeps::slowFirst);
      Map<String, List<Finding>> findings =
          BySubject.map(sweeps.all(), sweep -> compare(sweep, recordOf.apply(sweep.testbed())));
      return BySubject.map(
          sweeps.all(),
          sweep -> {
            Summary summary = sweep.summary();
            sweep.log().end(summary.figures());
            return new Report(
                summary,
                requireNonNull(findings.get(sweep.testbed().project().name())),
                tolerance,
                sweep.selection().split());
          });
    }
  }

  public static boolean passed(Map<String, Report> reports) {
    return reports.values().stream().allMatch(Report::passed);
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

  /** Holds a sweep against the record, and repeats what moved. */
  private static List<Finding> compare(Sweep sweep, SweepRecord record) {
    Selection selection = sweep.selection();
    Summary swept = sweep.summary();
    selection.requireNamed(swept.rows().keySet(), record.judgements().keySet());
    List<Move> moves = Move.between(record.select(selection.scope()), swept.rows());
    // What ends a file's run concerns each of its cases.
    Predicate<Move> asked =
        move ->
            selection.named().rows().test(move.spec())
                || (!move.spec().isCase()
                    && move.after()
                        .filter(row -> !row.isMatch() && !row.sumsUpCases())
                        .isPresent());
    List<SpecId> moved =
        moves.stream()
            .filter(asked)
            .filter(move -> move.before().isPresent() && move.after().isPresent())
            .map(Move::spec)
            .toList();
    return findings(moves, swept.rows().keySet(), sweep.repeatAlone(moved)).stream()
        .filter(finding -> asked.test(finding.move()))
        .toList();
  }

  /**
   * The findings of some moves. A case that its file no longer reports may be one that the subject
   * fails to find, and a new one is no worse than the early end that hid it.
   *
   * @param again the rows of those that were repeated
   */
  public static List<Finding> findings(
      List<Move> moves, Set<SpecId> swept, Map<SpecId, Judgement> again) {
    Set<SpecId> gotFurther =
        moves.stream()
            .filter(
                move ->
                    move.direction() == Move.Direction.BETTER
                        && !move.before().orElseThrow().where().has(Where.Aspect.CASES))
            .map(Move::spec)
            .collect(Collectors.toSet());
    Predicate<Move> better =
        move ->
            switch (move.kind()) {
              case NEW -> move.isImprovement() || gotFurther.contains(move.spec().wholeFile());
              case GONE -> move.isImprovement() && !swept.contains(move.spec().wholeFile());
              default -> move.isImprovement();
            };
    return moves.stream()
        .map(
            move ->
                new Finding(move, Optional.ofNullable(again.get(move.spec())), better.test(move)))
        .toList();
  }
}

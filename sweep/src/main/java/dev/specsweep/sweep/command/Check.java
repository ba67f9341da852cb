package dev.specsweep.sweep.command;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.results.RecentMoves;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.SuiteReading;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
   * One subject, ready to be checked.
   *
   * @param sources a digest of those that it was built from
   */
  public record Subject(
      Scheduler scheduler,
      Selection selection,
      SweepRecord record,
      String sources,
      Consumer<Result> listener) {
    String name() {
      return scheduler.testbed().project().name();
    }
  }

  /**
   * What came of one subject's check.
   *
   * @param comparable whether its header is the record's
   * @param notRun how many of the selected specs it did not get to
   * @param acceptable whether {@code accept} can take its rows
   * @param full whether the whole suite was selected
   */
  public record Report(
      Summary summary,
      List<Finding> findings,
      Tolerance tolerance,
      Map<SpecId, SplitCase> split,
      boolean comparable,
      int notRun,
      boolean acceptable,
      boolean full) {
    public boolean fails(Finding finding) {
      return tolerance.refuses(finding);
    }

    public boolean hasFailure() {
      return findings.stream().anyMatch(this::fails);
    }

    public boolean passed() {
      return comparable && notRun == 0 && !hasFailure();
    }
  }

  private Check() {}

  /**
   * Checks the specs that a filter selects.
   *
   * @param failedOnly whether to narrow them to those that failed their last check
   */
  public static Map<String, Report> run(
      List<Project> projects,
      SpecFilter filter,
      boolean failedOnly,
      int workers,
      Request request,
      Context context) {
    return SuiteReading.of(
        context,
        SuiteReading.Way.LONG,
        reading -> run(projects, filter, failedOnly, workers, request, reading));
  }

  private static Map<String, Report> run(
      List<Project> projects,
      SpecFilter filter,
      boolean failedOnly,
      int workers,
      Request request,
      SuiteReading reading) {
    Context context = reading.context();
    Stopwatch stopwatch = new Stopwatch();
    try (WorkFolder work = context.openWorkFolder();
        RecordLock lock = RecordLock.toRead(Project.filesOf(projects))) {
      stopwatch.forgetChildren();
      List<SweepRecord> records =
          projects.stream().map(project -> project.record().require()).toList();
      List<String> sources =
          projects.stream().map(project -> new SubjectSources(project.config()).digest()).toList();
      stopwatch.mark("prepare");
      List<Target> selected = reading.select(work, projects, filter);
      List<Target> targets = failedOnly ? thatFailed(selected, records, context) : selected;
      List<Testbed> testbeds =
          Testbed.open(work, targets, context, stopwatch, Testbed.TreeLife.KEPT);
      return new CheckPass(
              IntStream.range(0, targets.size())
                  .mapToObj(
                      i ->
                          new Subject(
                              new Scheduler(testbeds.get(i), workers),
                              targets.get(i).selection(),
                              records.get(i),
                              sources.get(i),
                              result -> {}))
                  .toList(),
              request,
              stopwatch)
          .run();
    }
  }

  /** To pass on nothing would prove nothing, so if none failed, all are checked. */
  private static List<Target> thatFailed(
      List<Target> targets, List<SweepRecord> records, Context context) {
    List<Target> narrowed = new ArrayList<>();
    boolean any = false;
    for (Target target : targets) {
      Selection some =
          target
              .selection()
              .narrowed(Set.copyOf(RecentMoves.failed(target.project().state()))::contains);
      any |=
          !some.specs().isEmpty() || !records.get(narrowed.size()).select(some.scope()).isEmpty();
      narrowed.add(new Target(target.project(), some));
    }
    if (!any) {
      context
          .warn()
          .accept("none of these specs failed its last check, so all of them are checked");
    }
    return any ? narrowed : targets;
  }

  public static boolean passed(Map<String, Report> reports) {
    return reports.values().stream().allMatch(Report::passed);
  }

  /** Whether some move fails. A preview without one has neither passed nor failed. */
  public static boolean failed(Map<String, Report> reports) {
    return reports.values().stream().anyMatch(Report::hasFailure);
  }

  public static void requireComparable(RecordFolder folder, SweepRecord record, Header now) {
    if (!record.header().equals(now)) {
      throw new Fault(
          folder.verdictsName()
              + ": its header differs from this sweep's, so the rows are not comparable; use the reference and settings"
              + " that made it, write a new record with `specsweep run`, or see what would move with `check --preview`"
              + record.header().contrast("record", now, "now"));
    }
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

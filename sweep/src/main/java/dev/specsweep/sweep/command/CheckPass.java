package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.CheckNotes;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.RecentMoves;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.results.Sweeps;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One pass of a check, over testbeds that are open. */
public final class CheckPass {
  private final Map<String, Check.Subject> subjects;
  private final Check.Request request;
  private final Stopwatch stopwatch;
  private volatile boolean failed;

  public CheckPass(List<Check.Subject> subjects, Check.Request request, Stopwatch stopwatch) {
    this.subjects = BySubject.index(subjects, Check.Subject::name);
    this.request = request;
    this.stopwatch = stopwatch;
  }

  /**
   * Sweeps, repeats what moved, and ends the logs.
   *
   * @throws Cancelled when the schedulers say so
   */
  public Map<String, Check.Report> run() {
    subjects.values().forEach(this::requireComparable);
    try (Sweeps sweeps = new Sweeps("check", stopwatch)) {
      subjects.values().forEach(subject -> add(sweeps, subject));
      try {
        boolean whole = sweep(sweeps);
        Map<String, List<Check.Finding>> findings =
            BySubject.map(sweeps.all(), sweep -> whole ? repeated(sweep) : unrepeated(sweep));
        return BySubject.map(
            sweeps.all(),
            sweep ->
                end(sweep, requireNonNull(findings.get(sweep.testbed().project().name())), whole));
      } catch (Cancelled e) {
        sweeps.all().values().forEach(sweep -> noteFailed(sweep, unrepeated(sweep), false));
        throw e;
      }
    }
  }

  private void requireComparable(Check.Subject subject) {
    Testbed testbed = subject.scheduler().testbed();
    if (!request.preview()) {
      Check.requireComparable(testbed.project().record(), subject.record(), testbed.header());
    } else if (!subject.record().header().equals(testbed.header())) {
      testbed
          .context()
          .warn()
          .accept(
              "this is a preview, as the header of "
                  + testbed.project().record().verdictsName()
                  + " is not this sweep's"
                  + subject.record().header().contrast("record", testbed.header(), "now"));
    }
  }

  private Check.Subject subjectOf(Sweep sweep) {
    return requireNonNull(subjects.get(sweep.testbed().project().name()));
  }

  private boolean isComparable(Sweep sweep) {
    return subjectOf(sweep).record().header().equals(sweep.testbed().header());
  }

  private void add(Sweeps sweeps, Check.Subject subject) {
    Scheduler given = subject.scheduler();
    Sweep sweep =
        sweeps.add(
            new Scheduler(
                given.testbed(),
                given.workers(),
                given.cached(),
                () -> failed || given.stopping().getAsBoolean()),
            subject.selection(),
            UnaryOperator.identity());
    if (request.failFast() || request.first().isPresent()) {
      sweep.urgently();
    }
    sweep
        .telling(subject.listener())
        .against(
            subject.record(),
            moves -> {
              if (request.failFast()
                  && asked(sweep, Check.findings(moves, specsAmong(sweep, moves), Map.of()))
                      .anyMatch(request.tolerance()::refuses)) {
                failed = true;
              }
            });
  }

  /** The specs of some moves that are still in the suite. */
  private static Set<SpecId> specsAmong(Sweep sweep, List<Move> moves) {
    return moves.stream()
        .map(move -> move.spec().wholeFile())
        .distinct()
        .filter(sweep.selection()::has)
        .collect(Collectors.toSet());
  }

  private static Stream<Check.Finding> asked(Sweep sweep, List<Check.Finding> findings) {
    return findings.stream().filter(finding -> sweep.selection().concerns(finding.move()));
  }

  /** False if it stopped at a failure. */
  private boolean sweep(Sweeps sweeps) {
    try {
      sweeps.run(
          "",
          request.first().orElse(List.of()),
          request.first().isPresent() ? sweeps::likelyFirst : sweeps::slowFirst);
      return !failed;
    } catch (Cancelled e) {
      if (!failed
          || subjects.values().stream()
              .anyMatch(subject -> subject.scheduler().stopping().getAsBoolean())) {
        throw e;
      }
      stopwatch.mark(SweepFigures.RUNS);
      return false;
    }
  }

  private static List<Check.Finding> unrepeated(Sweep sweep) {
    return Check.findings(sweep.moves(), specsAmong(sweep, sweep.moves()), Map.of());
  }

  /** All moves of the specs that ran, with those that were asked about repeated alone. */
  private List<Check.Finding> repeated(Sweep sweep) {
    Selection selection = sweep.selection();
    SweepRecord record = subjectOf(sweep).record();
    SortedMap<SpecId, Judgement> rows = sweep.summary().rows();
    selection.requireNamed(rows.keySet(), record.judgements().keySet());
    List<Move> moves = Move.between(record.select(selection.scope()), rows);
    List<Move> changed =
        moves.stream()
            .filter(move -> move.before().isPresent() && move.after().isPresent())
            .toList();
    Set<SpecId> jobs =
        changed.stream()
            .filter(selection::concerns)
            .map(move -> selection.jobOf(move.spec()))
            .collect(Collectors.toSet());
    return Check.findings(
        moves,
        rows.keySet(),
        sweep.repeatAlone(
            changed.stream()
                .map(Move::spec)
                .filter(row -> jobs.contains(selection.jobOf(row)))
                .toList()));
  }

  private Check.Report end(Sweep sweep, List<Check.Finding> findings, boolean whole) {
    Summary summary = sweep.summary();
    new CheckNotes(
            whole,
            isComparable(sweep),
            subjectOf(sweep).sources(),
            fields(jobs(sweep, asked(sweep, findings))),
            fields(jobs(sweep, findings.stream().filter(Check.Finding::unstable))))
        .writeTo(sweep.log());
    sweep.log().end(summary.figures());
    noteFailed(sweep, findings, whole);
    return new Check.Report(
        summary,
        asked(sweep, findings).toList(),
        request.tolerance(),
        sweep.selection().split(),
        isComparable(sweep),
        (int)
            sweep.selection().specs().stream()
                .filter(spec -> !summary.rows().containsKey(spec))
                .count(),
        whole,
        sweep.selection().full());
  }

  private static List<SpecId> jobs(Sweep sweep, Stream<Check.Finding> findings) {
    return findings
        .map(finding -> sweep.selection().jobOf(finding.move().spec()))
        .distinct()
        .toList();
  }

  private static List<String> fields(List<SpecId> specs) {
    return specs.stream().map(spec -> spec.field(RecordVersion.NEWEST)).toList();
  }

  private void noteFailed(Sweep sweep, List<Check.Finding> findings, boolean whole) {
    if (isComparable(sweep)) {
      RecentMoves.noteFailed(
          sweep.testbed().project().state(),
          whole ? sweep.selection().scope() : sweep.decided()::contains,
          jobs(sweep, findings.stream().filter(request.tolerance()::refuses)));
    }
  }
}

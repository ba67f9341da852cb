package dev.specsweep.sweep.command.check;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.CheckNotes;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.changes.Changed;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.results.Pass;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One pass of a check, over testbeds that are open. */
public final class CheckPass {
  private final Map<String, Check.Subject> subjects;
  private final Check.Request request;
  private final Engine engine;
  private final Stopwatch stopwatch;
  private volatile boolean failed;

  public CheckPass(
      List<Check.Subject> subjects, Check.Request request, Engine engine, Stopwatch stopwatch) {
    this.subjects = BySubject.index(subjects, subject -> subject.testbed().name());
    this.engine = request.first().isPresent() ? engine.promptly() : engine;
    this.request = request;
    this.stopwatch = stopwatch;
  }

  /**
   * Sweeps, repeats what moved, and ends the logs.
   *
   * @throws Cancelled when the engine says so
   */
  public Map<String, Check.Report> run() {
    subjects.values().forEach(this::requireComparable);
    try (Pass pass = new Pass("check", engine.until(() -> failed), stopwatch)) {
      subjects.values().forEach(subject -> add(pass, subject));
      try {
        boolean whole = sweep(pass);
        Map<String, List<Check.Finding>> findings =
            BySubject.map(pass.all(), sweep -> whole ? repeated(pass, sweep) : unrepeated(sweep));
        return BySubject.map(
            pass.all(),
            sweep -> end(sweep, requireNonNull(findings.get(sweep.testbed().name())), whole));
      } catch (Cancelled e) {
        pass.all().values().forEach(sweep -> noteFailed(sweep, unrepeated(sweep), false));
        throw e;
      }
    }
  }

  private void requireComparable(Check.Subject subject) {
    Testbed testbed = subject.testbed();
    if (!request.preview()) {
      subject.ledger().requireComparable(testbed.header());
    } else if (!subject.ledger().isComparable(testbed.header())) {
      testbed
          .context()
          .warn()
          .accept(
              "this is a preview, as the header of "
                  + testbed.project().record().verdictsName()
                  + " is not this sweep's"
                  + subject.ledger().contrast(testbed.header()));
    }
  }

  private Check.Subject subjectOf(SubjectSweep sweep) {
    return requireNonNull(subjects.get(sweep.testbed().name()));
  }

  private boolean isComparable(SubjectSweep sweep) {
    return subjectOf(sweep).ledger().isComparable(sweep.testbed().header());
  }

  private void add(Pass pass, Check.Subject subject) {
    SubjectSweep sweep = pass.add(subject.testbed(), subject.cache(), UnaryOperator.identity());
    sweep
        .telling(subject.listener())
        .against(
            subject.ledger().require(),
            moves -> {
              if (request.failFast()
                  && asked(sweep, Check.findings(moves, Map.of()))
                      .anyMatch(request.tolerance()::refuses)) {
                failed = true;
              }
            });
  }

  private static Stream<Check.Finding> asked(SubjectSweep sweep, List<Check.Finding> findings) {
    return findings.stream().filter(finding -> sweep.selection().concerns(finding.move()));
  }

  /** False if it stopped at a failure. */
  private boolean sweep(Pass pass) {
    try {
      pass.run(
          "",
          request.first().orElse(List.of()),
          request.first().isPresent()
              ? specs -> nearestFirst(pass.likelyFirst(specs))
              : pass::slowFirst);
      return !failed;
    } catch (Cancelled e) {
      if (!failed || engine.stopping().getAsBoolean()) {
        throw e;
      }
      stopwatch.mark(SweepFigures.RUNS);
      return false;
    }
  }

  private List<SpecId> nearestFirst(List<SpecId> specs) {
    for (Check.Subject subject : subjects.values()) {
      specs = Changed.nearestFirst(specs, subject.testbed().config().file());
    }
    return specs;
  }

  private static List<Check.Finding> unrepeated(SubjectSweep sweep) {
    return Check.findings(sweep.moves(), Map.of());
  }

  /** All moves of the specs that ran, with those that were asked about repeated alone. */
  private List<Check.Finding> repeated(Pass pass, SubjectSweep sweep) {
    Selection selection = sweep.selection();
    Ledger ledger = subjectOf(sweep).ledger();
    selection.requireNamed(sweep.rows().keySet(), ledger.require().judgements().keySet());
    List<Move> moves = ledger.compare(SweepResult.of(sweep));
    NavigableMap<SpecId, List<Move>> changed =
        moves.stream()
            .filter(
                move ->
                    move.before().isPresent()
                        && move.after().isPresent()
                        && move.kind() != Move.Kind.RENAMED)
            .collect(
                Collectors.groupingBy(
                    move -> selection.jobOf(move.spec()), TreeMap::new, Collectors.toList()));
    changed.values().removeIf(some -> some.stream().noneMatch(selection::concerns));
    Map<SpecId, Judgement> again = new HashMap<>();
    pass.repeatAlone(
        sweep,
        List.copyOf(changed.keySet()),
        result ->
            requireNonNull(changed.get(result.spec()))
                .forEach(move -> again.put(move.spec(), result.rowOf(move.spec()))));
    return Check.findings(moves, again);
  }

  private Check.Report end(SubjectSweep sweep, List<Check.Finding> findings, boolean whole) {
    Summary summary = sweep.summary();
    new CheckNotes(
            whole,
            isComparable(sweep),
            fields(jobs(sweep, asked(sweep, findings))),
            fields(jobs(sweep, findings.stream().filter(Check.Finding::unstable))))
        .writeTo(sweep.log());
    sweep.log().end(summary.figures());
    noteFailed(sweep, findings, whole);
    return new Check.Report(
        summary,
        SweepResult.of(sweep),
        asked(sweep, findings).toList(),
        request.tolerance(),
        sweep.selection().split(),
        isComparable(sweep),
        (int)
            sweep.selection().specs().stream()
                .filter(spec -> !summary.rows().containsKey(spec))
                .count(),
        whole,
        sweep.selection().full(),
        Optional.empty(),
        Optional.empty());
  }

  private static List<SpecId> jobs(SubjectSweep sweep, Stream<Check.Finding> findings) {
    return findings
        .flatMap(finding -> finding.move().names())
        .map(sweep.selection()::jobOf)
        .distinct()
        .toList();
  }

  private static List<String> fields(List<SpecId> specs) {
    return specs.stream().map(spec -> spec.field(RecordVersion.NEWEST)).toList();
  }

  private void noteFailed(SubjectSweep sweep, List<Check.Finding> findings, boolean whole) {
    if (isComparable(sweep)) {
      History.noteFailed(
          sweep.testbed().project().state(),
          whole ? sweep.selection().scope() : sweep.rows()::containsKey,
          jobs(sweep, findings.stream().filter(request.tolerance()::refuses)));
    }
  }
}

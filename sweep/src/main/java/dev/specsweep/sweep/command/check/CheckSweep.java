package dev.specsweep.sweep.command.check;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.CheckNotes;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.changes.ChangedSpecs;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One subject's share of a check's sweep, over a testbed that is open. */
public final class CheckSweep {
  private final Check.Subject subject;
  private final Check.Request request;
  private final SubjectSweep share;
  private final boolean comparable;

  private CheckSweep(
      Check.Subject subject, Check.Request request, Sweep sweep, AtomicBoolean failed) {
    this.subject = subject;
    this.request = request;
    this.comparable = subject.ledger().isComparable(subject.testbed().header());
    this.share = sweep.add(subject.testbed(), subject.shortCuts(), UnaryOperator.identity());
    share
        .telling(subject.listener())
        .against(
            subject.ledger().require(),
            moves -> {
              if (request.failFast()
                  && asked(Check.findings(moves, Map.of()))
                      .anyMatch(request.tolerance()::refuses)) {
                failed.set(true);
              }
            });
  }

  /**
   * Sweeps, repeats what moved, and ends the logs.
   *
   * @throws Cancelled when the engine says so
   */
  public static Map<String, Check.Report> run(
      List<Check.Subject> subjects, Check.Request request, Engine engine, Workspace workspace) {
    subjects.forEach(subject -> requireComparable(subject, request));
    AtomicBoolean failed = new AtomicBoolean();
    try (Sweep sweep =
        workspace.sweep(
            "check",
            (request.first().isPresent() ? engine.promptly() : engine).until(failed::get))) {
      List<CheckSweep> checks =
          subjects.stream()
              .map(subject -> new CheckSweep(subject, request, sweep, failed))
              .toList();
      List<Supplier<Check.Report>> endings = new ArrayList<>();
      try {
        sweep.run(
            "",
            request.first().orElse(List.of()),
            request.first().isPresent()
                ? specs -> nearestFirst(sweep.likelyFirst(specs), subjects)
                : sweep::slowFirst);
        checks.forEach(check -> endings.add(check.ending(sweep, !failed.get())));
      } catch (Cancelled e) {
        if (!failed.get() || engine.stopping().getAsBoolean()) {
          checks.forEach(check -> check.noteFailed(check.unrepeated(), false));
          throw e;
        }
        sweep.endRuns();
        checks.forEach(check -> endings.add(check.ending(sweep, false)));
      }
      return BySubject.index(
          endings.stream().map(Supplier::get).toList(),
          report -> report.ledger().config().subject());
    }
  }

  private static void requireComparable(Check.Subject subject, Check.Request request) {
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

  private static List<SpecId> nearestFirst(List<SpecId> specs, List<Check.Subject> subjects) {
    for (Check.Subject subject : subjects) {
      specs = ChangedSpecs.nearestFirst(specs, subject.testbed().config().file());
    }
    return specs;
  }

  private Stream<Check.Finding> asked(List<Check.Finding> findings) {
    return findings.stream().filter(finding -> share.selection().concerns(finding.move()));
  }

  private List<Check.Finding> unrepeated() {
    return Check.findings(share.moves(), Map.of());
  }

  /** All moves of the specs that ran, with those that were asked about repeated alone. */
  private List<Check.Finding> repeated(Sweep sweep, SweepResult swept) {
    Selection selection = share.selection();
    selection.requireNamed(share.rows().keySet(), subject.ledger().require().judgements().keySet());
    List<Move> moves = subject.ledger().compare(swept);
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
    sweep.repeatAlone(
        share,
        List.copyOf(changed.keySet()),
        result ->
            requireNonNull(changed.get(result.spec()))
                .forEach(move -> again.put(move.spec(), result.rowOf(move.spec()))));
    return Check.findings(moves, again);
  }

  /** Finds the moves, and gives what ends the log. No log may end until all repeats have. */
  private Supplier<Check.Report> ending(Sweep sweep, boolean whole) {
    SweepResult swept = SweepResult.of(share);
    List<Check.Finding> findings = whole ? repeated(sweep, swept) : unrepeated();
    return () -> {
      Summary summary = share.summary();
      new CheckNotes(
              whole,
              comparable,
              fields(jobs(asked(findings))),
              fields(jobs(findings.stream().filter(Check.Finding::unstable))))
          .writeTo(share.log());
      share.log().end(summary.figures());
      noteFailed(findings, whole);
      return new Check.Report(
          subject.ledger(),
          summary,
          swept,
          asked(findings).toList(),
          request.tolerance(),
          Optional.of(subject),
          share.selection().full(),
          Optional.empty());
    };
  }

  private List<SpecId> jobs(Stream<Check.Finding> findings) {
    return findings
        .flatMap(finding -> finding.move().names())
        .map(share.selection()::jobOf)
        .distinct()
        .toList();
  }

  private static List<String> fields(List<SpecId> specs) {
    return specs.stream().map(spec -> spec.field(RecordVersion.NEWEST)).toList();
  }

  private void noteFailed(List<Check.Finding> findings, boolean whole) {
    if (comparable) {
      History.noteFailed(
          share.testbed().project().state(),
          whole ? share.selection().scope() : share.rows()::containsKey,
          jobs(findings.stream().filter(request.tolerance()::refuses)));
    }
  }
}

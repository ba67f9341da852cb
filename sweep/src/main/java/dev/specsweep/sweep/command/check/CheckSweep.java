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
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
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

/** One sweep of a check, over testbeds that are open. */
public final class CheckSweep {
  private final Map<String, Check.Subject> subjects;
  private final Check.Request request;
  private final Engine engine;
  private final Workspace workspace;
  private volatile boolean failed;

  public CheckSweep(
      List<Check.Subject> subjects, Check.Request request, Engine engine, Workspace workspace) {
    this.subjects = BySubject.index(subjects, subject -> subject.testbed().name());
    this.engine = request.first().isPresent() ? engine.promptly() : engine;
    this.request = request;
    this.workspace = workspace;
  }

  /**
   * Sweeps, repeats what moved, and ends the logs.
   *
   * @throws Cancelled when the engine says so
   */
  public Map<String, Check.Report> run() {
    subjects.values().forEach(this::requireComparable);
    try (Sweep sweep = workspace.sweep("check", engine.until(() -> failed))) {
      subjects.values().forEach(subject -> add(sweep, subject));
      try {
        boolean whole = sweep(sweep);
        Map<String, List<Check.Finding>> findings =
            BySubject.map(sweep.all(), share -> whole ? repeated(sweep, share) : unrepeated(share));
        return BySubject.map(
            sweep.all(),
            share -> end(share, requireNonNull(findings.get(share.testbed().name())), whole));
      } catch (Cancelled e) {
        sweep.all().values().forEach(share -> noteFailed(share, unrepeated(share), false));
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

  private Check.Subject subjectOf(SubjectSweep share) {
    return requireNonNull(subjects.get(share.testbed().name()));
  }

  private boolean isComparable(SubjectSweep share) {
    return subjectOf(share).ledger().isComparable(share.testbed().header());
  }

  private void add(Sweep sweep, Check.Subject subject) {
    SubjectSweep share = sweep.add(subject.testbed(), subject.cache(), UnaryOperator.identity());
    share
        .telling(subject.listener())
        .against(
            subject.ledger().require(),
            moves -> {
              if (request.failFast()
                  && asked(share, Check.findings(moves, Map.of()))
                      .anyMatch(request.tolerance()::refuses)) {
                failed = true;
              }
            });
  }

  private static Stream<Check.Finding> asked(SubjectSweep share, List<Check.Finding> findings) {
    return findings.stream().filter(finding -> share.selection().concerns(finding.move()));
  }

  /** False if it stopped at a failure. */
  private boolean sweep(Sweep sweep) {
    try {
      sweep.run(
          "",
          request.first().orElse(List.of()),
          request.first().isPresent()
              ? specs -> nearestFirst(sweep.likelyFirst(specs))
              : sweep::slowFirst);
      return !failed;
    } catch (Cancelled e) {
      if (!failed || engine.stopping().getAsBoolean()) {
        throw e;
      }
      sweep.endRuns();
      return false;
    }
  }

  private List<SpecId> nearestFirst(List<SpecId> specs) {
    for (Check.Subject subject : subjects.values()) {
      specs = ChangedSpecs.nearestFirst(specs, subject.testbed().config().file());
    }
    return specs;
  }

  private static List<Check.Finding> unrepeated(SubjectSweep share) {
    return Check.findings(share.moves(), Map.of());
  }

  /** All moves of the specs that ran, with those that were asked about repeated alone. */
  private List<Check.Finding> repeated(Sweep sweep, SubjectSweep share) {
    Selection selection = share.selection();
    Ledger ledger = subjectOf(share).ledger();
    selection.requireNamed(share.rows().keySet(), ledger.require().judgements().keySet());
    List<Move> moves = ledger.compare(SweepResult.of(share));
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

  private Check.Report end(SubjectSweep share, List<Check.Finding> findings, boolean whole) {
    Summary summary = share.summary();
    new CheckNotes(
            whole,
            isComparable(share),
            fields(jobs(share, asked(share, findings))),
            fields(jobs(share, findings.stream().filter(Check.Finding::unstable))))
        .writeTo(share.log());
    share.log().end(summary.figures());
    noteFailed(share, findings, whole);
    return new Check.Report(
        summary,
        SweepResult.of(share),
        asked(share, findings).toList(),
        request.tolerance(),
        share.selection().split(),
        isComparable(share),
        (int)
            share.selection().specs().stream()
                .filter(spec -> !summary.rows().containsKey(spec))
                .count(),
        whole,
        share.selection().full(),
        Optional.empty(),
        Optional.empty());
  }

  private static List<SpecId> jobs(SubjectSweep share, Stream<Check.Finding> findings) {
    return findings
        .flatMap(finding -> finding.move().names())
        .map(share.selection()::jobOf)
        .distinct()
        .toList();
  }

  private static List<String> fields(List<SpecId> specs) {
    return specs.stream().map(spec -> spec.field(RecordVersion.NEWEST)).toList();
  }

  private void noteFailed(SubjectSweep share, List<Check.Finding> findings, boolean whole) {
    if (isComparable(share)) {
      History.noteFailed(
          share.testbed().project().state(),
          whole ? share.selection().scope() : share.rows()::containsKey,
          jobs(share, findings.stream().filter(request.tolerance()::refuses)));
    }
  }
}

package dev.specsweep.sweep.command.check;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.CheckNotes;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SuiteDigests;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.inputs.InputKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * {@code accept}: writes the rows that moved in the last check into the record, and runs no spec.
 */
public final class Accept {
  /**
   * What came of it for one subject.
   *
   * @param unstable the specs whose rows were left as they were, since a repeat gave another
   * @param outdated those that were left since the record no longer has the row that the check saw
   */
  public record Report(Ledger.Change change, List<SpecId> unstable, List<SpecId> outdated) {
    public boolean isWhole() {
      return unstable.isEmpty() && outdated.isEmpty();
    }
  }

  private static final String AGAIN = "; run `specsweep check` again";

  private Accept() {}

  /**
   * Takes the subjects of the last check, among these.
   *
   * @param suiteChanges whether to take only the moves that a change of the suite explains
   */
  public static Map<String, Report> run(
      List<Project> given, SpecFilter filter, boolean suiteChanges, Context context) {
    Map<String, FinishedLog> logs = LastSweep.logs(Project.filesOf(given), "check");
    List<Project> projects =
        given.stream().filter(project -> logs.containsKey(project.name())).toList();
    try (Workspace workspace = new Workspace(context)) {
      Map<String, Ledger> ledgers = workspace.lock(Project.filesOf(projects), true);
      List<Report> reports = new ArrayList<>();
      for (Testbed testbed : workspace.prepare(projects, filter)) {
        String name = testbed.name();
        BySubject.about(
            name,
            () ->
                reports.add(
                    draft(
                        testbed,
                        requireNonNull(logs.get(name)),
                        requireNonNull(ledgers.get(name)),
                        suiteChanges)));
      }
      return Ledger.write(reports, Report::change, context);
    }
  }

  private static Report draft(
      Testbed testbed, FinishedLog log, Ledger ledger, boolean suiteChanges) {
    LastSweep.requirePlatform(log, "the last check", testbed.config().file());
    Selection selection = testbed.selection();
    CheckNotes notes =
        CheckNotes.in(log)
            .orElseThrow(
                () ->
                    new Fault("the last check's log is damaged, or of an earlier release" + AGAIN));
    if (!notes.comparable()) {
      WholePreview.require(testbed, log, testbed.selection().full() && !suiteChanges);
    }
    if (!notes.whole()) {
      throw new Fault(
          "the last check stopped early, and repeated nothing" + AGAIN + ", without --fail-fast");
    }
    testbed
        .inputs()
        .changedSince(log.sweep(), "the last check")
        .ifPresent(
            part -> {
              throw new Fault(
                  testbed
                          .inputs()
                          .describe(part, "the last check", log.sweep(), testbed.context().caller())
                      + AGAIN
                      + (part == InputKind.ENVIRONMENT
                          ? ", or accept in the shell that ran it"
                          : ""));
            });

    ledger.require();
    if (notes.comparable()) {
      ledger.requireComparable(testbed.header());
    }
    Set<SpecId> unstable = specs(notes.unstable(), selection);
    Set<SpecId> moved = specs(notes.moved(), selection);

    SortedMap<SpecId, Judgement> rows = log.rows();
    if (rows.size()
        != log.summary().total()
            + Optional.ofNullable(log.summary().cases())
                .map(SummaryFigures.Cases::total)
                .orElse(0)) {
      throw new Fault("the last check's log lacks some rows" + AGAIN);
    }
    Set<SpecId> ran = Set.copyOf(rows.keySet());
    Predicate<SpecId> hasMoved = row -> !notes.comparable() || moved.contains(selection.jobOf(row));
    rows.keySet().removeIf(hasMoved.negate());
    SweepResult result =
        new SweepResult(
            testbed.header(),
            hasMoved,
            rows,
            selection.scope().and(ran::contains),
            SuiteDigests.of(testbed));
    Set<SpecId> left = new HashSet<>(unstable);
    if (suiteChanges) {
      requireDigests(testbed);
      ledger.compare(result).stream()
          .filter(move -> move.inSuite() == Move.InSuite.UNCHANGED || move.isLoss())
          .flatMap(Move::names)
          .map(selection::jobOf)
          .forEach(left::add);
    }
    return new Report(
        ledger.apply(result.without(row -> left.contains(selection.jobOf(row)))),
        unstable.stream().sorted().toList(),
        List.of());
  }

  private static void requireDigests(Testbed testbed) {
    RecordFolder folder = testbed.project().record();
    if (!folder.hasDigests()
        || folder
            .text(SpecDigests.FILE)
            .map(text -> SpecDigests.parse(text, folder.name() + "/" + SpecDigests.FILE))
            .isEmpty()) {
      throw new Fault(
          "--suite-changes: the record has no digests of the specs; set specs = true under [record], and `specsweep run` the suite as it was before");
    }
  }

  private static Set<SpecId> specs(List<String> fields, Selection selection) {
    return fields.stream()
        .map(field -> SpecId.parse(field, RecordVersion.NEWEST))
        .filter(selection.scope())
        .collect(Collectors.toSet());
  }
}

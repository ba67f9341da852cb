package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.CheckNotes;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.inputs.Part;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
   * @param unstable the specs whose rows were left as they were
   */
  public record Report(RecordFolder folder, List<Move> moves, List<SpecId> unstable) {}

  private record Draft(SweepRecord record, Report report, Predicate<SpecId> taken) {}

  private static final String AGAIN = "; run `specsweep check` again";

  private Accept() {}

  /** Takes the subjects of the last check, among these. */
  public static Map<String, Report> run(List<Project> given, SpecFilter filter, Context context) {
    Map<String, FinishedLog> logs = LastSweep.logs(Project.filesOf(given), "check");
    List<Project> projects =
        given.stream().filter(project -> logs.containsKey(project.name())).toList();
    try (Workspace workspace = new Workspace(context)) {
      workspace.lock(Project.filesOf(projects), true);
      Map<String, Draft> drafts = new LinkedHashMap<>();
      for (Testbed testbed : workspace.prepare(projects, filter)) {
        BySubject.about(
            testbed.name(),
            () ->
                drafts.put(
                    testbed.name(), draft(testbed, requireNonNull(logs.get(testbed.name())))));
      }
      context
          .interrupt()
          .commit(
              () ->
                  RecordFolder.write(
                      drafts.values().stream()
                          .collect(Collectors.toMap(draft -> draft.report.folder, Draft::record))));
      projects.forEach(
          project ->
              History.noteFailed(
                  project.state(), requireNonNull(drafts.get(project.name())).taken, List.of()));
      return BySubject.map(drafts, Draft::report);
    }
  }

  private static Draft draft(Testbed testbed, FinishedLog log) {
    Selection selection = testbed.selection();
    CheckNotes notes =
        CheckNotes.in(log)
            .orElseThrow(
                () ->
                    new Fault("the last check's log is damaged, or of an earlier release" + AGAIN));
    if (!notes.comparable()) {
      throw new Fault(
          "the last check was a preview, under another header; to move to that one, use `specsweep run`");
    }
    if (!notes.whole()) {
      throw new Fault(
          "the last check stopped early, and repeated nothing" + AGAIN + ", without --fail-fast");
    }
    Map<String, String> then =
        new HashMap<>(Objects.requireNonNullElse(log.sweep().fingerprint(), Map.of()));
    then.putIfAbsent(Part.SOURCES.noun(), notes.sources());
    testbed
        .inputs()
        .changedSince(then, testbed.context().warn())
        .ifPresent(
            part -> {
              throw new Fault(
                  testbed
                          .inputs()
                          .describe(part, "the last check", log.sweep(), testbed.context().caller())
                      + AGAIN
                      + (part == Part.ENVIRONMENT ? ", or accept in the shell that ran it" : ""));
            });

    RecordFolder folder = testbed.project().record();
    SweepRecord old = folder.require();
    Check.requireComparable(folder, old, testbed.header());
    Set<SpecId> unstable = specs(notes.unstable(), selection);
    Set<SpecId> moved = specs(notes.moved(), selection);
    Predicate<SpecId> taken =
        row -> moved.contains(selection.jobOf(row)) && !unstable.contains(selection.jobOf(row));
    SortedMap<SpecId, Judgement> rows = log.rows();
    if (rows.size()
        != log.summary().total()
            + Optional.ofNullable(log.summary().cases()).map(SweepFigures.Cases::total).orElse(0)) {
      throw new Fault("the last check's log lacks some rows" + AGAIN);
    }
    rows.keySet().removeIf(taken.negate());
    SweepRecord record = old.replacing(taken, rows);
    return new Draft(
        record,
        new Report(folder, Move.between(old, record), unstable.stream().sorted().toList()),
        taken);
  }

  private static Set<SpecId> specs(List<String> fields, Selection selection) {
    return fields.stream()
        .map(field -> SpecId.parse(field, RecordVersion.NEWEST))
        .filter(selection.scope())
        .collect(Collectors.toSet());
  }
}

package dev.specsweep.sweep.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.JunitReport;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.SplitCase;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** What {@code check} found, in the forms that CI systems read. */
public final class CheckForCi {
  private CheckForCi() {}

  private static String describe(Check.Finding finding) {
    Function<Optional<Judgement>, String> row =
        judgement -> judgement.map(Judgement::inFull).orElse("no row");
    Move move = finding.move();
    return move.kind().label()
        + ": was "
        + row.apply(move.before())
        + "; now "
        + row.apply(move.after())
        + (finding.unstable() ? "; unstable, as alone it is " + row.apply(finding.again()) : "");
  }

  /** A spec fails if its row moved, not if it is a DIFF that the record already has. */
  public static String junit(Check.Report report) {
    SortedMap<SpecId, JunitReport.Case> cases = new TreeMap<>();
    report
        .summary()
        .rows()
        .forEach(
            (spec, row) ->
                cases.put(spec, new JunitReport.Case(new Row(spec, row), Optional.empty())));
    for (Check.Finding finding : report.findings()) {
      if (report.fails(finding)) {
        Move move = finding.move();
        Row row = new Row(move.spec(), move.after().or(move::before).orElseThrow());
        cases.put(move.spec(), new JunitReport.Case(row, Optional.of(describe(finding))));
      }
    }
    return JunitReport.render(List.copyOf(cases.values()));
  }

  /** Annotates each moved spec's file; or, for one that is gone, the record. */
  public static void annotate(Annotations annotations, Project project, Check.Report report) {
    for (Check.Finding finding : report.findings()) {
      Move move = finding.move();
      Path file =
          move.after().isPresent()
              ? OsText.resolve(project.config().suite().root(), move.spec().file())
              : project.record().verdicts();
      annotations.print(
          report.fails(finding) ? "error" : "notice",
          file,
          Optional.ofNullable(report.split().get(move.spec())).map(SplitCase::line).orElse(1),
          move.spec().name(),
          describe(finding));
    }
    annotations.summarise(
        "check "
            + (report.passed() ? "passed: " : "failed: ")
            + Move.describe(report.findings().stream().map(Check.Finding::move).toList()));
  }
}

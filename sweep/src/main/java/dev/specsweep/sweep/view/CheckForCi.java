package dev.specsweep.sweep.view;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.JunitReport;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.engine.Checking;
import dev.specsweep.sweep.engine.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;

/** What {@code check} found, in the forms that CI systems read. */
public final class CheckForCi {
  private CheckForCi() {}

  private static String describe(Checking.Finding finding) {
    Function<Optional<Judgement>, String> row =
        judgement -> judgement.map(Judgement::toString).orElse("no row");
    Move move = finding.move();
    return move.kind().label()
        + ": was "
        + row.apply(move.before())
        + "; now "
        + row.apply(move.after())
        + (finding.unstable() ? "; unstable, as alone it is " + row.apply(finding.again()) : "");
  }

  /** A spec fails if its row moved, not if it is a DIFF that the record already has. */
  public static String junit(Checking.Report report, boolean allowImproved) {
    SortedMap<String, JunitReport.Case> cases = SweepRecord.bySpec();
    report
        .summary()
        .rows()
        .forEach(
            (spec, row) ->
                cases.put(spec, new JunitReport.Case(new Row(spec, row), Optional.empty())));
    for (Checking.Finding finding : report.findings()) {
      if (CheckText.fails(finding, allowImproved)) {
        Move move = finding.move();
        Row row = new Row(move.spec(), move.after().or(move::before).orElseThrow());
        cases.put(move.spec(), new JunitReport.Case(row, Optional.of(describe(finding))));
      }
    }
    return JunitReport.render(List.copyOf(cases.values()));
  }

  /** Annotates each moved spec's file; or, for one that is gone, the record. */
  public static void annotate(
      Annotations annotations, Project project, Checking.Report report, boolean allowImproved) {
    for (Checking.Finding finding : report.findings()) {
      Move move = finding.move();
      Path file =
          move.after().isPresent()
              ? OsText.resolve(project.config().suite().root(), move.spec())
              : project.record().verdicts();
      annotations.print(
          CheckText.fails(finding, allowImproved) ? "error" : "notice",
          file,
          1,
          move.spec(),
          describe(finding));
    }
  }
}

package dev.specsweep.sweep.report;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.JunitReport;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.SplitCase;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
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
  public static String junit(Map<String, Check.Report> reports) {
    return JunitReport.render(
        reports.entrySet().stream()
            .flatMap(one -> cases(one.getKey(), one.getValue()).stream())
            .toList());
  }

  private static Collection<JunitReport.Case> cases(String subject, Check.Report report) {
    SortedMap<SpecId, JunitReport.Case> cases = new TreeMap<>();
    report
        .summary()
        .rows()
        .forEach(
            (spec, row) ->
                cases.put(
                    spec, new JunitReport.Case(subject, new Row(spec, row), Optional.empty())));
    for (Check.Finding finding : report.findings()) {
      if (report.fails(finding)) {
        Move move = finding.move();
        Row row = new Row(move.spec(), move.after().or(move::before).orElseThrow());
        cases.put(move.spec(), new JunitReport.Case(subject, row, Optional.of(describe(finding))));
      }
    }
    if (!report.comparable()) {
      SpecId header = new SpecId("the record's header");
      cases.put(
          header,
          new JunitReport.Case(
              subject,
              new Row(header, Judgement.MATCH),
              Optional.of("it is not this sweep's, so this is only a preview")));
    }
    return cases.values();
  }

  /** Annotates each moved spec's file; or, for one that is gone, the record. */
  public static void annotate(
      Annotations annotations, List<Project> projects, Map<String, Check.Report> reports) {
    projects.forEach(
        project -> annotate(annotations, project, requireNonNull(reports.get(project.name()))));
    annotations.summarise(
        "check " + (Check.passed(reports) ? "passed: " : "failed: ") + CheckText.moved(reports));
  }

  private static void annotate(Annotations annotations, Project project, Check.Report report) {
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
          BySubject.label(project.name(), describe(finding)));
    }
  }
}

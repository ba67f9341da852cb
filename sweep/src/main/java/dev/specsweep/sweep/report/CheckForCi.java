package dev.specsweep.sweep.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.report.JunitReport;
import dev.specsweep.record.report.MovesPage;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import dev.specsweep.record.text.Markdown;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** What {@code check} found, in the forms that CI systems read. */
public final class CheckForCi {
  /** So many keep a summary within what a comment on a pull request may hold. */
  private static final int ROWS_OF_A_KIND = 25;

  private CheckForCi() {}

  private static String describe(Move move) {
    return move.kind().label()
        + ": was "
        + row(move.before())
        + "; now "
        + row(move.after())
        + move.why().map(why -> "; " + why).orElse("");
  }

  private static String row(Optional<Judgement> judgement) {
    return judgement.map(row -> row + MoveText.places(row).replaceFirst(" ", "")).orElse("no row");
  }

  private static String describe(Check.Finding finding) {
    return describe(finding.move())
        + (finding.unstable() ? "; unstable, as alone it is " + row(finding.again()) : "");
  }

  private static String describe(Move move, Check.Report report) {
    return "against " + report.against().orElseThrow().revision() + ", " + describe(move);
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
    BiConsumer<Move, String> fail =
        (move, why) ->
            cases.put(
                move.spec(),
                new JunitReport.Case(
                    subject,
                    new Row(move.spec(), move.after().or(move::before).orElseThrow()),
                    Optional.of(why)));
    report.worseThanBase().forEach(move -> fail.accept(move, describe(move, report)));
    report.findings().stream()
        .filter(report::fails)
        .forEach(finding -> fail.accept(finding.move(), describe(finding)));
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
        "check "
            + (Check.passed(reports) ? "passed: " : "failed: ")
            + Markdown.text(CheckText.outcome(reports)),
        reports.entrySet().stream()
                .map(one -> summary(one.getKey(), one.getValue()))
                .collect(joining())
            + "\n"
            + reports.entrySet().stream()
                .flatMap(
                    one ->
                        CheckText.remarks(one.getValue()).stream()
                            .flatMap(Lines::of)
                            .map(
                                line ->
                                    Markdown.text(BySubject.label(one.getKey(), line.strip()))
                                        + "\n\n"))
                .collect(joining())
            + advice(reports)
            + "\n");
  }

  private static String summary(String subject, Check.Report report) {
    Tally files = report.summary().files();
    Tally counted = report.summary().cases().total() > 0 ? report.summary().cases() : files;
    String unstable =
        report.findings().stream()
            .filter(Check.Finding::unstable)
            .limit(ROWS_OF_A_KIND)
            .map(finding -> Markdown.text(finding.move().spec().name()))
            .collect(joining(", "));
    return (subject.isEmpty() ? "" : "\n**" + Markdown.text(subject) + "**: ")
        + (counted == files || files.total() == 0
            ? ""
            : Words.count(files.total(), "file")
                + ": "
                + SummaryText.counts(files, Verdict::name)
                + "; ")
        + Words.count(counted.total(), counted == files ? "spec" : "case")
        + ": "
        + SummaryText.counts(counted, Verdict::name)
        + "\n"
        + report
            .against()
            .filter(base -> !report.recordedLosses().isEmpty())
            .map(
                base ->
                    "\n**Worse than at "
                        + Markdown.text(base.revision())
                        + ":**\n"
                        + MovesPage.tables(report.recordedLosses(), ROWS_OF_A_KIND)
                        + (report.findings().isEmpty()
                            ? ""
                            : "\n**Against this branch's record:**\n"))
            .orElse("")
        + MovesPage.tables(
            report.findings().stream().map(Check.Finding::move).toList(), ROWS_OF_A_KIND)
        + (unstable.isEmpty()
            ? ""
            : "\nUnstable, as a repeat gave another row: " + unstable + "\n");
  }

  private static String advice(Map<String, Check.Report> reports) {
    if (CheckText.worseThanBase(reports).isPresent()) {
      return CheckText.REMEDY_FOR_WORSE + "\n";
    }
    return reports.values().stream().allMatch(report -> report.findings().isEmpty())
        ? ""
        : "`specsweep show SPEC` explains a row. To record the moves, run `specsweep check` and `specsweep accept`, or give `specsweep accept --from` the file that `check --save` wrote.\n";
  }

  /** An improvement is no error, though it fails a check until it is recorded. */
  private static void annotate(Annotations annotations, Project project, Check.Report report) {
    if (report.findings().isEmpty() && report.worseThanBase().isEmpty()) {
      return;
    }
    Optional<FinishedLog> log = FinishedLog.in(OsText.path(report.summary().figures().log()));
    BiConsumer<Move, String> print =
        (move, message) ->
            annotations.print(
                move.isImprovement() ? "notice" : "error",
                move.after().isPresent()
                    ? OsText.resolve(project.config().suite().root(), move.spec().file())
                    : project.record().verdicts(),
                move.after()
                    .flatMap(
                        row ->
                            log.flatMap(it -> it.lineOf(new Row(move.spec(), row)))
                                .or(
                                    () ->
                                        report
                                            .swept()
                                            .map(
                                                it ->
                                                    it.testbed()
                                                        .selection()
                                                        .split()
                                                        .get(move.spec()))
                                            .map(SplitCase::line)))
                    .orElse(1),
                move.spec().name(),
                BySubject.label(project.name(), move.spec().name() + " " + message));
    report.recordedLosses().forEach(move -> print.accept(move, describe(move, report)));
    report.worstFirst().forEach(finding -> print.accept(finding.move(), describe(finding)));
  }
}

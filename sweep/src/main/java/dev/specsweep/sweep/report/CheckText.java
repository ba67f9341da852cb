package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.sweep.command.check.BaseBranch;
import dev.specsweep.sweep.command.check.CauseOutcome;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code check} found, for people. */
public final class CheckText {
  static final String REMEDY_FOR_WORSE =
      "Recording a row that is worse does not make the check pass; fix it, or give the reason as `known` in an [[override]].";

  private CheckText() {}

  private static void printFindings(Terminal terminal, Check.Report report) {
    if (!report.recordedLosses().isEmpty()) {
      BaseBranch.Outcome base = report.against().orElseThrow();
      terminal.say(
          terminal.paint(Terminal.Ink.RED, "Worse than at " + Escapes.printable(base.revision()))
              + (base.commit().startsWith(base.revision())
                  ? ":"
                  : " (" + base.commit().substring(0, 12) + "):"));
      report.recordedLosses().forEach(move -> MoveText.print(terminal, move));
      terminal.say(report.findings().isEmpty() ? "" : "\nAgainst this branch's record:");
    }
    MoveText.print(
        terminal,
        report.findings().stream().map(Check.Finding::move).toList(),
        Integer.MAX_VALUE,
        MoveText.BRIEFLY);
    if (!report.findings().isEmpty()) {
      terminal.say("");
    }
    printUnstable(terminal, report);
  }

  static void printUnstable(Terminal terminal, Check.Report report) {
    Words.listed(
            terminal.paint(Terminal.Ink.YELLOW, "Unstable")
                + ", as each got another row when it ran again, alone",
            report.findings().stream()
                .filter(Check.Finding::unstable)
                .map(
                    finding ->
                        finding.move().spec()
                            + "  "
                            + terminal.paint(finding.again().orElseThrow())
                            + MoveText.places(finding.again().orElseThrow()))
                .toList())
        .ifPresent(text -> terminal.say(text + "\n"));
  }

  /** As in "3 rows moved (3 regressed) under jit". */
  static String moved(Map<String, Check.Report> reports) {
    String moved =
        Move.describe(
            reports.values().stream()
                .flatMap(report -> report.findings().stream())
                .map(Check.Finding::move)
                .toList());
    List<String> under =
        reports.entrySet().stream()
            .filter(one -> !one.getValue().findings().isEmpty())
            .map(Map.Entry::getKey)
            .toList();
    return BySubject.isNamed(reports) && !under.isEmpty()
        ? moved + " under " + String.join(", ", under)
        : moved;
  }

  /** As in "2 rows are worse than at main", if any is. */
  static Optional<String> worseThanBase(Map<String, Check.Report> reports) {
    int worse = reports.values().stream().mapToInt(report -> report.worseThanBase().size()).sum();
    return reports.values().stream()
        .flatMap(report -> report.against().stream())
        .findFirst()
        .filter(base -> worse > 0)
        .map(
            base ->
                Words.count(worse, "row")
                    + (worse == 1 ? " is" : " are")
                    + " worse than at "
                    + Escapes.printable(base.revision()));
  }

  /** What moved, and what is worse than on the base branch. */
  static String outcome(Map<String, Check.Report> reports) {
    boolean anyMoved = reports.values().stream().anyMatch(report -> !report.findings().isEmpty());
    return worseThanBase(reports)
        .map(worse -> (anyMoved ? moved(reports) + ", and " : "") + worse)
        .orElseGet(() -> moved(reports));
  }

  /**
   * What {@code --changed} left out, what {@code --cause} came to, and what the branch has gained.
   */
  static List<String> remarks(Check.Report report) {
    return Stream.of(
            report.changed().map(CoverText::describe),
            CauseOutcome.of(report).map(CausesText::describe),
            report
                .against()
                .filter(base -> base.fixed() > 0)
                .map(
                    base ->
                        "Since "
                            + Escapes.printable(base.revision())
                            + ": "
                            + base.fixed()
                            + " fixed; "
                            + base.before().percent()
                            + " to "
                            + base.now().percent()
                            + " of the specs match."))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The moves are left out where annotations have named them. */
  public static void print(
      Terminal terminal, Map<String, Check.Report> reports, boolean withMoves) {
    terminal.sections(
        reports,
        report -> {
          if (withMoves) {
            printFindings(terminal, report);
          }
          SummaryText.printNotes(terminal, report.summary());
        });
    SummaryText.printTotals(terminal, BySubject.map(reports, Check.Report::summary));
    printVerdict(terminal, reports);
  }

  static void printVerdict(Terminal terminal, Map<String, Check.Report> reports) {
    List<Check.Finding> findings =
        reports.values().stream().flatMap(report -> report.findings().stream()).toList();
    String moved = moved(reports);
    reports.forEach(
        (name, report) ->
            remarks(report).forEach(line -> terminal.say(BySubject.label(name, line))));
    int notRun = reports.values().stream().mapToInt(Check.Report::notRun).sum();
    if (!reports.values().stream().allMatch(Check.Report::comparable)) {
      terminal.say(
          terminal.paint(Terminal.Ink.YELLOW, "Preview")
              + ": "
              + moved
              + ". That is no pass, as the record was made under another header.");
    } else if (notRun > 0) {
      terminal.say(
          terminal.paint(Terminal.Ink.RED, "Failed")
              + ": "
              + moved
              + ", and "
              + Words.count(notRun, "spec")
              + " did not run. `specsweep show SPEC` explains one.");
    } else if (worseThanBase(reports).isPresent()) {
      terminal.say(
          REMEDY_FOR_WORSE
              + "\n"
              + terminal.paint(Terminal.Ink.RED, "Failed")
              + ": "
              + outcome(reports)
              + ".");
    } else if (findings.isEmpty()) {
      terminal.say(
          terminal.paint(Terminal.Ink.GREEN, "Passed")
              + (reports.values().stream().allMatch(Check.Report::full)
                  ? ": every row is as the record has it."
                  : ": the selected rows are as the record has them. The rest were not checked."));
    } else if (Check.passed(reports)) {
      terminal.say(
          terminal.paint(Terminal.Ink.GREEN, "Passed")
              + ": "
              + moved
              + ", which the ratchet allows. "
              + recorder(reports)
              + (findings.size() == 1 ? " records it." : " records them."));
    } else {
      boolean unstable = findings.stream().anyMatch(Check.Finding::unstable);
      terminal.say(
          terminal.paint(Terminal.Ink.RED, "Failed")
              + ": "
              + moved
              + ". "
              + (unstable
                  ? "`specsweep verify` shows what varies."
                  : "`specsweep show SPEC` explains one; "
                      + recorder(reports)
                      + (findings.size() == 1 ? " records it." : " records them.")));
    }
  }

  /** Rows that were not repeated, as those of merged shards, cannot be accepted. */
  private static String recorder(Map<String, Check.Report> reports) {
    String platform = reports.values().iterator().next().summary().figures().platform();
    return "`specsweep "
        + (reports.values().stream().allMatch(report -> report.swept().isPresent())
            ? "accept"
            : "run")
        + (platform == null ? "" : " --platform " + platform)
        + "`";
  }
}

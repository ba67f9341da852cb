package dev.specsweep.sweep.report;

import dev.specsweep.record.diff.Move;
import dev.specsweep.sweep.command.Check;
import java.util.Comparator;
import java.util.List;

/** What {@code check} found, for people. */
public final class CheckText {
  private CheckText() {}

  public static void print(Terminal terminal, Check.Report report) {
    List<Check.Finding> findings =
        report.findings().stream()
            .sorted(Comparator.comparing(finding -> finding.move().kind()))
            .toList();
    for (Check.Finding finding : findings) {
      MoveText.print(terminal, finding.move());
      finding
          .again()
          .ifPresent(
              again ->
                  MoveText.detail(
                      terminal,
                      "alone",
                      finding.unstable()
                          ? terminal.paint(again)
                              + MoveText.places(again)
                              + ", so the spec is "
                              + terminal.paint(Terminal.Ink.YELLOW, "unstable")
                          : "the same in one repeat"));
    }
    if (!findings.isEmpty()) {
      terminal.say("");
    }
    SummaryText.print(terminal, report.summary());
    String moved = Move.describe(findings.stream().map(Check.Finding::move).toList());
    if (findings.isEmpty()) {
      terminal.say(
          terminal.paint(Terminal.Ink.GREEN, "Passed") + ": every row is as the record has it.");
    } else if (report.passed()) {
      terminal.say(
          terminal.paint(Terminal.Ink.GREEN, "Passed")
              + ": "
              + moved
              + ", which the ratchet allows. `specsweep run` records them.");
    } else {
      boolean unstable = findings.stream().anyMatch(Check.Finding::unstable);
      terminal.say(
          terminal.paint(Terminal.Ink.RED, "Failed")
              + ": "
              + moved
              + ". "
              + (unstable
                  ? "`specsweep verify` shows what varies."
                  : "`specsweep show SPEC` explains one; `specsweep run` records them."));
    }
  }
}

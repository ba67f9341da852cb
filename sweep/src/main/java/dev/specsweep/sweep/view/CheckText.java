package dev.specsweep.sweep.view;

import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.engine.Checking;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code check} found, for people and for scripts. */
public final class CheckText {
  private CheckText() {}

  /** Whether a finding fails the check. */
  public static boolean fails(Checking.Finding finding, boolean allowImproved) {
    return !(allowImproved && finding.improves());
  }

  public static boolean passes(Checking.Report report, boolean allowImproved) {
    return report.findings().stream().noneMatch(finding -> fails(finding, allowImproved));
  }

  public static void print(Terminal terminal, Checking.Report report, boolean allowImproved) {
    List<Checking.Finding> findings =
        report.findings().stream()
            .sorted(Comparator.comparing(finding -> finding.move().kind()))
            .toList();
    for (Checking.Finding finding : findings) {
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
                              + ", so the spec is "
                              + terminal.paint(Terminal.Ink.YELLOW, "unstable")
                          : "the same again, so the move is real"));
    }
    if (!findings.isEmpty()) {
      terminal.say("");
    }
    SummaryText.print(terminal, report.summary());
    String moved = Move.describe(findings.stream().map(Checking.Finding::move).toList());
    if (findings.isEmpty()) {
      terminal.say(
          terminal.paint(Terminal.Ink.GREEN, "Passed") + ": every row is as the record has it.");
    } else if (passes(report, allowImproved)) {
      terminal.say(
          terminal.paint(Terminal.Ink.GREEN, "Passed")
              + ": "
              + moved
              + ", which the ratchet allows. `specsweep run` records them.");
    } else {
      boolean unstable = findings.stream().anyMatch(Checking.Finding::unstable);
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

  public static Map<String, @Nullable Object> json(Checking.Report report, boolean allowImproved) {
    List<Object> moved = new ArrayList<>();
    for (Checking.Finding finding : report.findings()) {
      Map<String, @Nullable Object> move = finding.move().json();
      move.putAll(
          Json.object(
              "again",
              Json.of(finding.again()),
              "unstable",
              finding.unstable(),
              "improved",
              finding.improves()));
      moved.add(move);
    }
    Map<String, @Nullable Object> json =
        Json.object("ok", passes(report, allowImproved), "moved", moved);
    json.putAll(report.summary().json());
    return json;
  }
}

package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.check.Accept;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.Words;
import java.util.Map;

/** What a sweep that wrote the record did to it. */
public final class RunText {
  private static final int MOVES_SHOWN = 20;

  private static final String NEW_RULES = " under the new rules";

  private RunText() {}

  public static void print(Terminal terminal, Map<String, Run.Report> reports) {
    terminal.sections(reports, report -> printMoves(terminal, report));
    SummaryText.printTotals(terminal, BySubject.map(reports, Run.Report::summary));
    for (Ledger.Change report : reports.values().stream().map(Run.Report::change).toList()) {
      printWrote(terminal, report);
    }
  }

  private static void printWrote(Terminal terminal, Ledger.Change change) {
    terminal.say(
        "Wrote "
            + Escapes.printable(change.folder().name() + "/" + change.folder().ownFile())
            + ": "
            + (change.before().isEmpty()
                ? "the first record"
                : hasNewRules(change) && !change.moves().isEmpty()
                    ? Words.count(change.moves().size(), "row") + " moved" + NEW_RULES
                    : Move.describe(change.moves()))
            + ".");
  }

  /** A move may then be the doing of the rules, and not of the interpreter. */
  private static boolean hasNewRules(Ledger.Change change) {
    return change.before().filter(before -> !before.isComparableWith(change.header())).isPresent();
  }

  private static void printMoves(Terminal terminal, Run.Report written) {
    Ledger.Change report = written.change();
    printSome(terminal, report);
    report
        .before()
        .filter(
            before ->
                before.version() != report.header().version()
                    || !before.isComparableWith(report.header()))
        .ifPresent(
            before ->
                terminal.say(
                    "The header changed:" + before.contrast("was", report.header(), "now") + "\n"));
    SummaryText.printNotes(terminal, written.summary());
  }

  private static void printSome(Terminal terminal, Ledger.Change change) {
    if (change.before().isEmpty() || change.moves().isEmpty()) {
      return;
    }
    if (hasNewRules(change)) {
      MoveText.printBriefly(terminal, NEW_RULES, change.moves(), MOVES_SHOWN);
    } else {
      MoveText.print(terminal, change.moves(), MOVES_SHOWN, MoveText.BRIEFLY);
    }
    terminal.say("");
  }

  public static void print(Terminal terminal, Accept.Report report) {
    printSome(terminal, report.change());
    Words.listed(
            terminal.paint(Terminal.Ink.YELLOW, "Unstable")
                + ", so not accepted; `specsweep verify` shows what varies",
            report.unstable().stream().map(SpecId::toString).toList())
        .ifPresent(terminal::say);
    Words.listed(
            terminal.paint(Terminal.Ink.YELLOW, "Outdated")
                + ", so not accepted; the record has moved since that check",
            report.outdated().stream().map(SpecId::toString).toList())
        .ifPresent(terminal::say);
    printWrote(terminal, report.change());
  }
}

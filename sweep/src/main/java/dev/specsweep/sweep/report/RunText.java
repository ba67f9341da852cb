package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.check.Accept;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.Words;
import java.util.List;
import java.util.Map;

/** What a sweep that wrote the record did to it. */
public final class RunText {
  private static final int MOVES_SHOWN = 20;

  private RunText() {}

  public static void print(Terminal terminal, Map<String, Run.Report> reports) {
    terminal.sections(reports, report -> printMoves(terminal, report));
    SummaryText.printTotals(terminal, BySubject.map(reports, Run.Report::summary));
    for (Ledger.Change report : reports.values().stream().map(Run.Report::change).toList()) {
      printWrote(
          terminal,
          report.folder(),
          report.before().isEmpty() ? "the first record" : Move.describe(report.moves()));
    }
  }

  private static void printWrote(Terminal terminal, RecordFolder folder, String change) {
    terminal.say(
        "Wrote " + Escapes.printable(folder.name() + "/" + folder.ownFile()) + ": " + change + ".");
  }

  private static void printMoves(Terminal terminal, Run.Report written) {
    Ledger.Change report = written.change();
    printSome(terminal, report.before().isPresent() ? report.moves() : List.of());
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

  private static void printSome(Terminal terminal, List<Move> moves) {
    MoveText.byKind(moves).stream()
        .limit(MOVES_SHOWN)
        .forEach(move -> MoveText.print(terminal, move));
    if (!moves.isEmpty()) {
      terminal.say(
          moves.size() > MOVES_SHOWN ? "... and " + (moves.size() - MOVES_SHOWN) + " more\n" : "");
    }
  }

  public static void print(Terminal terminal, Accept.Report report) {
    printSome(terminal, report.change().moves());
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
    printWrote(terminal, report.change().folder(), Move.describe(report.change().moves()));
  }
}

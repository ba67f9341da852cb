package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.sweep.command.bisect.Bisect;

/** What {@code bisect} found. */
public final class BisectText {
  private BisectText() {}

  public static void print(Terminal terminal, Bisect.Report report) {
    print(terminal, report.first(), "first moved");
    for (Bisect.Change change : report.further()) {
      terminal.say("");
      print(terminal, change, "moved again");
    }
  }

  private static void print(Terminal terminal, Bisect.Change change, String moved) {
    MoveText.print(terminal, change.move());
    if (!change.confirmed()) {
      terminal.say("Cannot tell where the row " + moved + ". It was seen as early as:");
    } else if (change.found()) {
      terminal.say("The row " + moved + " at:");
    } else {
      terminal.say("Some commits do not build. The row " + moved + " at one of:");
    }
    for (Bisect.Commit commit : change.suspects()) {
      terminal.say(
          "  "
              + terminal.paint(Terminal.Ink.BOLD, commit.id())
              + " "
              + Escapes.printable(commit.subject()));
    }
    terminal.say(
        "It was new in "
            + change.shown()
            + " of "
            + change.runs()
            + " runs there, and in none of "
            + change.runsBefore()
            + " before"
            + (change.confirmed() ? "." : ". That may be luck; raise --repeat."));
  }
}

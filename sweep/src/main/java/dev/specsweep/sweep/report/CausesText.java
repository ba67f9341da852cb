package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.sweep.text.Words;
import java.util.List;
import java.util.Locale;

/** Ranked causes, for people. */
public final class CausesText {
  private CausesText() {}

  /** Prints the first few causes, and counts them all. */
  public static void print(Terminal terminal, List<CauseGroup> all, int top) {
    all.stream().limit(top).forEach(cause -> print(terminal, cause));
    int explained = CauseGroup.rowsIn(all.stream().filter(CauseGroup::isExplained).toList());
    terminal.say(
        all.isEmpty()
            ? "Every row is MATCH."
            : Words.count(all.size(), "cause")
                + " for "
                + Words.count(CauseGroup.rowsIn(all), "row")
                + " that did not match"
                + (explained == 0 ? "." : ", " + explained + " of them known or flaky."));
  }

  private static void print(Terminal terminal, CauseGroup cause) {
    terminal.say(
        terminal.paint(Terminal.Ink.BOLD, String.format(Locale.ROOT, "%5d  ", cause.rows().size()))
            + terminal.paint(cause.verdict())
            + " "
            + Escapes.escape(cause.shape()));
    if (!cause.known().isEmpty()) {
      MoveText.detail(terminal, "known", Escapes.escape(cause.known()));
    }
    MoveText.detail(terminal, "in", Escapes.escape(cause.mainGroups()));
    MoveText.detail(
        terminal,
        "as",
        Escapes.escape(
                cause.example().spec().name() + "  " + cause.example().judgement().cause().text())
            + "\n");
  }
}

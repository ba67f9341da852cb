package dev.specsweep.sweep.report;

import dev.specsweep.classifier.Direction;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.sweep.project.BySubject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Rows that moved, old beside new. */
public final class MoveText {
  private MoveText() {}

  /** Moves by kind, the regressions first. */
  public static List<Move> byKind(List<Move> moves) {
    return moves.stream().sorted(Move.WORST_FIRST).toList();
  }

  /** A line with both verdicts, and below it each cause. */
  public static void print(Terminal terminal, Move move) {
    print(terminal, "", move);
  }

  /** The same, where no heading names the subject. */
  static void print(Terminal terminal, String subject, Move move) {
    Terminal.Ink ink =
        switch (move.kind()) {
          case FIXED -> Terminal.Ink.GREEN;
          case REGRESSED -> Terminal.Ink.RED;
          case CHANGED -> Terminal.Ink.YELLOW;
          case NEW, GONE, RENAMED -> Terminal.Ink.CYAN;
        };
    Function<Optional<Judgement>, String> verdict =
        row -> row.map(it -> terminal.paint(it.verdict())).orElse("(none)");
    terminal.say(
        terminal.paint(ink, String.format(Locale.ROOT, "%-11s", move.kind().label()))
            + terminal.paint(Terminal.Ink.BOLD, BySubject.label(subject, move.spec().toString()))
            + "  "
            + verdict.apply(move.before())
            + " -> "
            + verdict.apply(move.after())
            + (move.kind() == Move.Kind.CHANGED ? "  " + direction(move) : "")
            + move.why().map(why -> "  (" + Escapes.escape(why) + ")").orElse(""));
    if (move.kind() != Move.Kind.RENAMED) {
      cause(terminal, "was", move.before());
      cause(terminal, "now", move.after());
    }
  }

  private static String direction(Move move) {
    return move.direction() == Direction.NEITHER
        ? "neither better nor worse"
        : move.direction().label();
  }

  private static void cause(Terminal terminal, String when, Optional<Judgement> row) {
    row.filter(it -> !it.isMatch())
        .ifPresent(
            it ->
                detail(
                    terminal,
                    when,
                    Escapes.escape(it.cause().text())
                        + terminal.paint(Terminal.Ink.DIM, places(it))));
  }

  /** Where a row is wrong, to follow its cause. */
  static String places(Judgement row) {
    return row.where().isEmpty() ? "" : "  [" + row.where() + "]";
  }

  /** One more line below a move. */
  public static void detail(Terminal terminal, String label, String text) {
    terminal.say(
        terminal.paint(Terminal.Ink.DIM, String.format(Locale.ROOT, "%10s ", label + ":")) + text);
  }
}

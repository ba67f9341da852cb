package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Direction;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows that moved, old beside new. */
public final class MoveText {
  static final int BRIEFLY = 10;

  private MoveText() {}

  /**
   * Regressions first, and fixes next, up to so many. Moves that are neither come last, and
   * briefly.
   */
  public static void print(Terminal terminal, List<Move> moves, int most, int mostBriefly) {
    Map<Boolean, List<Move>> byNeutral =
        moves.stream().sorted(Move.WORST_FIRST).collect(Collectors.partitioningBy(Move::isNeutral));
    List<Move> full = byNeutral.getOrDefault(false, List.of());
    full.stream().limit(most).forEach(move -> print(terminal, move));
    if (full.size() > most) {
      terminal.say("... and " + (full.size() - most) + " more");
    }
    printBriefly(
        terminal,
        ", neither for better nor for worse",
        byNeutral.getOrDefault(true, List.of()),
        mostBriefly);
  }

  /** Counts some moves, and gives a few of them a line each. */
  static void printBriefly(Terminal terminal, String why, List<Move> moves, int most) {
    if (!moves.isEmpty()) {
      terminal.say(Words.count(moves.size(), "row") + " moved" + why + ":");
    }
    moves.stream()
        .limit(most)
        .forEach(
            move ->
                terminal.say(
                    "  "
                        + move.spec()
                        + (move.kind() == Move.Kind.RENAMED ? "" : "  " + verdicts(terminal, move))
                        + move.after()
                            .filter(row -> !row.isMatch() && move.kind() != Move.Kind.RENAMED)
                            .map(
                                row ->
                                    " "
                                        + Escapes.escape(row.cause().text())
                                        + (move.before()
                                                .map(Judgement::cause)
                                                .equals(Optional.of(row.cause()))
                                            ? places(row)
                                            : ""))
                            .orElse("")
                        + why(move)));
    if (moves.size() > most) {
      terminal.say("  ... and " + (moves.size() - most) + " more");
    }
  }

  private static String verdicts(Terminal terminal, Move move) {
    return Stream.of(move.before(), move.after())
        .map(row -> row.map(it -> terminal.paint(it.verdict())).orElse("(none)"))
        .collect(joining(" -> "));
  }

  private static String why(Move move) {
    return move.why().map(why -> "  (" + Escapes.escape(why) + ")").orElse("");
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
    terminal.say(
        terminal.paint(ink, String.format(Locale.ROOT, "%-11s", move.kind().label()))
            + terminal.paint(Terminal.Ink.BOLD, BySubject.label(subject, move.spec().toString()))
            + "  "
            + verdicts(terminal, move)
            + (move.kind() == Move.Kind.CHANGED ? "  " + direction(move) : "")
            + why(move));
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
    String words = row.where().inWords();
    return words.isEmpty() ? "" : "  (" + words + ")";
  }

  /** One more line below a move. */
  public static void detail(Terminal terminal, String label, String text) {
    terminal.say(
        terminal.paint(Terminal.Ink.DIM, String.format(Locale.ROOT, "%10s ", label + ":")) + text);
  }
}

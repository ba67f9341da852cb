package dev.specsweep.sweep.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.os.OwnProcess;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.Words;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Shows a sweep's progress on a terminal, and the first rows that move as they are decided. */
public final class LiveProgress implements Progress {
  /** A quicker sweep shows its moves only once, at its end. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private static final int MOST_WORSE = 20;
  private static final int MOST_BETTER = 10;
  private static final int MOST_AFTER_AN_INTERRUPT = 100;

  private final Terminal terminal;
  private final Terminal forMoves;
  private final Duration patience;
  private final Set<Map.Entry<String, Move>> shown = new HashSet<>();
  private final Queue<Runnable> held = new ArrayDeque<>();
  private long firstSpecAt;
  private int worse;
  private int better;

  private LiveProgress(Terminal terminal, Terminal forMoves, Duration patience) {
    this.terminal = terminal;
    this.forMoves = forMoves;
    this.patience = patience;
  }

  /** For a command that lists every move in its result. These go to stderr meanwhile. */
  public static LiveProgress beforeTheResult(Terminal terminal) {
    return new LiveProgress(terminal, terminal.aside(), PATIENCE);
  }

  /** For one whose result these moves are. */
  static LiveProgress asTheResult(Terminal terminal) {
    return new LiveProgress(terminal, terminal, Duration.ZERO);
  }

  /** Starts to count anew, for another sweep. */
  void reset() {
    worse = 0;
    better = 0;
    shown.clear();
  }

  @Override
  public Display begin(String title, int total, Collection<Judgement> doneBefore, Duration usual) {
    firstSpecAt = firstSpecAt == 0 ? System.nanoTime() : firstSpecAt;
    return new ProgressLine(terminal, title, total, doneBefore, usual, this::release);
  }

  @Override
  public void doing(String step) {
    if (terminal.isLive()) {
      terminal.status(Escapes.clip(Escapes.printable(step), OwnProcess.terminalColumns(2) - 1));
    }
  }

  @Override
  public void moved(String subject, Move move) {
    // The result lists all moves, so meanwhile only bad news is worth a line, and not in a job's
    // log.
    if (!patience.isZero() && (move.isNeutral() || move.isImprovement() || terminal.isInGithub())) {
      return;
    }
    boolean isBetter = move.isImprovement();
    better += isBetter ? 1 : 0;
    worse += isBetter ? 0 : 1;
    int room = isBetter ? MOST_BETTER - better : MOST_WORSE - worse;
    if (room >= 0) {
      held.add(
          patience.isZero()
              ? () -> show(subject, move)
              : () ->
                  forMoves.say(
                      forMoves.paint(
                          Terminal.Ink.DIM,
                          "so far: "
                              + move.kind().label()
                              + "  "
                              + BySubject.label(subject, move.spec().toString()))));
    } else if (room == -1) {
      held.add(
          () ->
              forMoves.say(
                  forMoves.paint(
                      Terminal.Ink.DIM,
                      "... more rows "
                          + (isBetter ? "get better" : "move")
                          + ", and are counted at the end")));
    }
    release();
  }

  private void show(String subject, Move move) {
    if (shown.add(Map.entry(subject, move))) {
      MoveText.print(forMoves, subject, move);
    }
  }

  private void release() {
    while (!held.isEmpty()
        && (patience.isZero()
            || (firstSpecAt != 0 && System.nanoTime() - firstSpecAt >= patience.toNanos()))) {
      held.remove().run();
    }
  }

  @Override
  public void interrupted(int done, int total, Map<String, List<Move>> moves) {
    if (!patience.isZero()) {

      moves.forEach(
          (subject, some) ->
              some.stream()
                  .sorted(Move.WORST_FIRST)
                  .limit(MOST_AFTER_AN_INTERRUPT)
                  .forEach(move -> show(subject, move)));
    }
    forMoves.say(
        "So far, in "
            + done
            + " of "
            + Words.count(total, "spec")
            + ": "
            + Move.describe(moves.values().stream().flatMap(List::stream).toList())
            + ".");
  }
}

package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.causes.CauseShapes;
import dev.specsweep.record.causes.Obstacle;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.text.Markdown;
import dev.specsweep.sweep.command.check.CauseOutcome;
import dev.specsweep.sweep.command.deep.Deep;
import dev.specsweep.sweep.command.deep.DeepCause;
import dev.specsweep.sweep.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Ranked causes, for people. */
public final class CausesText {
  private static final int BLOCKERS_SHOWN = 5;
  private static final int EXAMPLE_LINES = 8;
  private static final int WIDTH = 160;

  private CausesText() {}

  /**
   * Prints the first few causes, and counts them all.
   *
   * @param sourceLine gives the line of a spec that its error names. With it, every spec is listed
   */
  public static void print(
      Terminal terminal,
      List<CauseGroup> all,
      int top,
      Optional<Function<Row, Optional<String>>> sourceLine) {
    for (CauseGroup cause : all.subList(0, Math.min(top, all.size()))) {
      heading(terminal, cause.rows().size(), cause);
      if (sourceLine.isEmpty()) {
        if (cause.rows().size() > 1
            && cause.rows().stream().anyMatch(row -> row.spec().file().contains("/"))) {
          MoveText.detail(terminal, "folders", Escapes.escape(cause.mainGroups()));
        }
        MoveText.detail(terminal, "example", spec(cause.example()));
      } else {
        for (Row row : cause.rows()) {
          terminal.say("       " + spec(row));
          sourceLine.get().apply(row).ifPresent(line -> quote(terminal, line));
        }
      }
      terminal.say("");
    }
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

  public static void print(Terminal terminal, Deep.Report report, int top) {
    for (DeepCause cause : report.causes().subList(0, Math.min(top, report.causes().size()))) {
      heading(terminal, cause.unlocks().size(), cause.group());
      MoveText.detail(
          terminal,
          "blocks",
          Words.count(cause.blocks().size(), "spec")
              + ", and is the first error of "
              + cause.first().size());
      cause
          .together()
          .forEach(
              other ->
                  MoveText.detail(
                      terminal,
                      "with",
                      other.verdict()
                          + " "
                          + Escapes.escape(other.shape())
                          + " (in "
                          + other.specs()
                          + "; both fixes unlock up to "
                          + other.unlocks()
                          + ")"));
      Obstacle example = cause.example();
      MoveText.detail(
          terminal,
          "example",
          example.program().isEmpty()
              ? spec(example.row())
              : example.row().spec() + ":" + example.line());
      List<String> lines = Lines.of(example.program()).filter(line -> !line.isBlank()).toList();
      if (lines.size() > EXAMPLE_LINES) {
        quote(terminal, "...");
      }
      lines.stream()
          .skip(Math.max(0, lines.size() - EXAMPLE_LINES))
          .forEach(line -> quote(terminal, line));
      terminal.say("");
    }
    terminal.say(
        Words.count(report.causes().size(), "cause")
            + " in "
            + Words.count(report.specs(), "failing spec")
            + (report.causes().size() > top ? "; --top N lists more" : "")
            + ". The number before each is how many specs a fix unlocks at most.");
    if (report.passing() > 0) {
      terminal.say(
          "The record is outdated for "
              + Words.count(report.passing(), "spec")
              + " that now pass; `specsweep run` writes it anew.");
    }
    leftOut(report).ifPresent(terminal::say);
  }

  public static Optional<String> leftOut(Deep.Report report) {
    return Optional.of(
            "The budget ended with "
                + Words.count(report.left(), "spec")
                + " left; the same command goes on from there.")
        .filter(text -> report.left() > 0);
  }

  public static String markdown(List<DeepCause> causes) {
    return "| unlocks | blocks | verdict | cause | example |\n|--:|--:|:--|:--|:--|\n"
        + causes.stream()
            .map(
                cause ->
                    Markdown.row(
                        Stream.of(
                                cause.unlocks().size(),
                                cause.blocks().size(),
                                cause.group().verdict(),
                                cause.group().shape(),
                                cause.example().row().spec().name())
                            .map(cell -> Markdown.text(cell.toString()))
                            .toList()))
            .collect(joining());
  }

  /** What {@code check --cause} came to. */
  static String describe(CauseOutcome outcome) {
    return "Of "
        + Words.count(outcome.specs(), "spec")
        + " with this cause, "
        + outcome.passing()
        + (outcome.passing() == 1 ? " passes" : " pass")
        + " now."
        + (outcome.blocking().isEmpty() ? "" : " The rest are blocked by:")
        + outcome.blocking().stream()
            .limit(BLOCKERS_SHOWN)
            .map(
                cause ->
                    String.format(
                        Locale.ROOT,
                        "\n%5d  %s %s, as in %s",
                        cause.rows().size(),
                        cause.verdict(),
                        Escapes.escape(cause.shape()),
                        cause.example().spec()))
            .collect(joining())
        + (outcome.blocking().size() > BLOCKERS_SHOWN
            ? "\n       and "
                + Words.count(outcome.blocking().size() - BLOCKERS_SHOWN, "more cause")
                + ", which `specsweep causes --last` lists"
            : "");
  }

  private static void heading(Terminal terminal, int count, CauseGroup cause) {
    terminal.say(
        terminal.paint(Terminal.Ink.BOLD, String.format(Locale.ROOT, "%5d  ", count))
            + terminal.paint(cause.verdict())
            + " "
            + Escapes.escape(cause.shape()));
    if (!cause.known().isEmpty()) {
      MoveText.detail(terminal, "known", Escapes.escape(cause.known()));
    } else if (cause.shape().equals(CauseShapes.REFERENCE_FAILS)) {
      MoveText.detail(
          terminal,
          "note",
          "the wanted answer is an error, so these specs may not suit the reference");
    }
  }

  private static String spec(Row row) {
    return Escapes.escape(row.spec().name() + "  " + row.judgement().cause().text());
  }

  private static void quote(Terminal terminal, String line) {
    terminal.say("           | " + Escapes.printable(Escapes.clip(line, WIDTH)));
  }
}

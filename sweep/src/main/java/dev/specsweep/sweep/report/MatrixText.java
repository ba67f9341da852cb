package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.report.Matrix;
import dev.specsweep.record.report.MovesPage;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.Markdown;
import dev.specsweep.sweep.command.compare.MatrixColumns;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Records side by side, for a terminal or in Markdown. */
public final class MatrixText {
  private static final int GAP = 3;

  /** One of the figures in a cell. */
  private record Figure(String title, Function<Matrix.Cell, String> text) {}

  private MatrixText() {}

  /** A line for each group or tag, and the total. */
  public static void printTotals(Terminal terminal, MatrixColumns view) {
    Matrix.Line total = view.matrix().total();
    List<Matrix.Line> lines = Stream.concat(view.lines().stream(), Stream.of(total)).toList();
    List<String> text = new ArrayList<>(List.of("", Spelling.of(view.by())));
    lines.forEach(
        line ->
            text.add(
                Escapes.escape(
                    view.by() == MatrixColumns.By.GROUP
                        ? "  ".repeat(line.depth() - 1)
                            + line.name().substring(line.name().lastIndexOf('/') + 1)
                        : line.name())));
    for (int column = 0; column < total.cells().size(); column++) {
      level(text, GAP - 1);
      String title = text.get(0) + " " + Escapes.escape(view.matrix().columns().get(column).name());
      for (Figure figure : figures(total.cells().get(column))) {
        int at = column;
        List<String> cells =
            Stream.concat(
                    Stream.of(figure.title()),
                    lines.stream().map(line -> figure.text().apply(line.cells().get(at))))
                .toList();
        int width = cells.stream().mapToInt(String::length).max().orElseThrow() + 1;
        for (int i = 0; i < cells.size(); i++) {
          text.set(
              i + 1, text.get(i + 1) + " ".repeat(width - cells.get(i).length()) + cells.get(i));
        }
      }
      text.set(0, title);
    }
    for (int i = 0; i < text.size(); i++) {
      String line = text.get(i).stripTrailing();
      terminal.say(
          i == 1
              ? terminal.paint(Terminal.Ink.DIM, line)
              : i == 0 || i == text.size() - 1 ? terminal.paint(Terminal.Ink.BOLD, line) : line);
    }
  }

  private static List<Figure> figures(Matrix.Cell total) {
    List<Figure> figures =
        new ArrayList<>(
            List.of(
                new Figure("rate", cell -> cell.rate().percent()),
                new Figure("match", cell -> cell.rate().matching() + "/" + cell.rate().compared()),
                new Figure("skipped", cell -> Integer.toString(cell.rate().skipped()))));
    if (total.rate().unfinished() > 0) {
      figures.add(new Figure("unfinished", cell -> Integer.toString(cell.rate().unfinished())));
    }
    if (total.known() > 0) {
      figures.add(new Figure("known", cell -> Integer.toString(cell.known())));
    }
    if (total.missing() > 0) {
      figures.add(new Figure("missing", cell -> Integer.toString(cell.missing())));
    }
    return figures;
  }

  /** Pads lines to one length, and then some more. */
  private static void level(List<String> lines, int more) {
    int width = lines.stream().mapToInt(String::length).max().orElseThrow() + more;
    lines.replaceAll(line -> line + " ".repeat(width - line.length()));
  }

  /** A line for each spec. The verdicts come first, since names can be of any length. */
  public static void printSpecs(Terminal terminal, Matrix matrix, List<SpecId> specs) {
    ToIntFunction<Matrix.Column> width =
        column -> Math.max("STOPPED".length(), Escapes.escape(column.name()).length()) + 2;
    terminal.say(
        terminal.paint(
            Terminal.Ink.BOLD,
            matrix.columns().stream()
                    .map(
                        column ->
                            Escapes.escape(column.name())
                                + " "
                                    .repeat(
                                        width.applyAsInt(column)
                                            - Escapes.escape(column.name()).length()))
                    .collect(joining())
                + "spec"));
    for (SpecId spec : specs) {
      StringBuilder line = new StringBuilder();
      for (Matrix.Column column : matrix.columns()) {
        Optional<Verdict> verdict = column.row(spec).map(Judgement::verdict);
        line.append(verdict.map(terminal::paint).orElse("-"))
            .append(
                " "
                    .repeat(
                        width.applyAsInt(column)
                            - verdict.map(Verdict::name).orElse("-").length()));
      }
      terminal.say(
          line
              + spec.toString()
              + (differOnlyInPlaces(matrix, spec)
                  ? terminal.paint(
                      Terminal.Ink.DIM,
                      matrix.columns().stream()
                          .map(column -> MoveText.places(column.row(spec).orElseThrow()))
                          .collect(joining()))
                  : ""));
    }
    terminal.say(
        "\nThey disagree on "
            + matrix.specs().stream().filter(matrix::isDisputed).count()
            + " of "
            + Words.count(matrix.specs().size(), "spec")
            + ".");
  }

  private static boolean differOnlyInPlaces(Matrix matrix, SpecId spec) {
    return matrix.isDisputed(spec)
        && matrix.columns().stream()
                .map(column -> column.row(spec).map(Judgement::verdict))
                .distinct()
                .count()
            == 1;
  }

  public static String totalsInMarkdown(MatrixColumns view) {
    return markdown(
        Spelling.of(view.by()),
        view.matrix(),
        Stream.concat(
            view.lines().stream().map(line -> row(Markdown.text(line.name()), line)),
            Stream.of(row("**total**", view.matrix().total()))));
  }

  private static Stream<String> row(String title, Matrix.Line line) {
    return Stream.concat(
        Stream.of(title),
        line.cells().stream()
            .map(
                cell ->
                    cell.rate()
                        + (cell.known() > 0 ? ", " + cell.known() + " known" : "")
                        + (cell.missing() > 0 ? ", " + cell.missing() + " missing" : "")));
  }

  public static String specsInMarkdown(Matrix matrix, List<SpecId> specs) {
    return markdown(
        "spec",
        matrix,
        specs.stream()
            .map(
                spec ->
                    Stream.concat(
                        Stream.of(Markdown.text(spec.name())),
                        matrix.columns().stream()
                            .map(column -> MovesPage.cell(column.row(spec))))));
  }

  private static String markdown(String first, Matrix matrix, Stream<Stream<String>> rows) {
    return Markdown.row(
            Stream.concat(
                    Stream.of(first),
                    matrix.columns().stream().map(column -> Markdown.text(column.name())))
                .toList())
        + "|:--".repeat(matrix.columns().size() + 1)
        + "|\n"
        + rows.map(cells -> Markdown.row(cells.toList())).collect(joining());
  }
}

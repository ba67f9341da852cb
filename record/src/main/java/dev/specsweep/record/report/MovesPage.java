package dev.specsweep.record.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.text.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What moved between two records, as Markdown for a pull request. */
public final class MovesPage {
  private MovesPage() {}

  public static String render(String subject, List<Move> moves, boolean comparable) {
    StringBuilder page =
        new StringBuilder(
            "## "
                + (subject.isEmpty() ? "" : Markdown.text(subject) + ": ")
                + Move.describe(moves)
                + "\n");
    if (!comparable) {
      page.append(
          "\nThe two records have different headers, so a move may be the settings' doing.\n");
    }
    return page + tables(moves, Integer.MAX_VALUE);
  }

  /** A table for each kind of move, the regressions first, with so many rows at most. */
  public static String tables(List<Move> moves, int most) {
    StringBuilder page = new StringBuilder();
    for (Move.Kind kind : Move.Kind.values()) {
      List<Move> some =
          moves.stream().filter(move -> move.kind() == kind).sorted(Move.WORST_FIRST).toList();
      if (!some.isEmpty()) {
        page.append("\n### ")
            .append(kind.name().charAt(0))
            .append(kind.label().substring(1))
            .append(" (")
            .append(some.size())
            .append(")\n\n");
        page.append(
            kind == Move.Kind.CHANGED
                ? "| spec | old | new | is |\n|:--|:--|:--|:--|\n"
                : "| spec | old | new |\n|:--|:--|:--|\n");
        for (Move move : some.subList(0, Math.min(most, some.size()))) {
          List<String> cells =
              new ArrayList<>(
                  List.of(
                      Markdown.text(
                          move.spec().name() + move.why().map(why -> " (" + why + ")").orElse("")),
                      cell(move.before()),
                      cell(move.after())));
          if (kind == Move.Kind.CHANGED) {
            cells.add(move.direction().label());
          }
          page.append(Markdown.row(cells));
        }
        page.append(some.size() > most ? "\nAnd " + (some.size() - most) + " more.\n" : "");
      }
    }
    return page.toString();
  }

  /** A row as the content of a table cell. */
  public static String cell(Optional<Judgement> row) {
    return row.map(
            it ->
                ("**"
                        + it.verdict()
                        + "** "
                        + Markdown.text(it.cause().text())
                        + (it.where().isEmpty() ? "" : " `" + it.where() + "`"))
                    .strip())
        .orElse("none");
  }
}

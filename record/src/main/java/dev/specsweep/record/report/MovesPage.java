package dev.specsweep.record.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.text.Markdown;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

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
    moves.stream()
        .sorted(Move.WORST_FIRST)
        .collect(Collectors.groupingBy(MovesPage::titleOf, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (title, some) -> {
              page.append("\n### ")
                  .append(title)
                  .append(" (")
                  .append(some.size())
                  .append(")\n\n| spec | old | new |\n|:--|:--|:--|\n");
              some.stream()
                  .limit(most)
                  .forEach(
                      move ->
                          page.append(
                              Markdown.row(
                                  List.of(
                                      Markdown.text(
                                          move.spec().name()
                                              + move.why().map(why -> " (" + why + ")").orElse("")),
                                      cell(move.before()),
                                      cell(move.after())))));
              page.append(some.size() > most ? "\nAnd " + (some.size() - most) + " more.\n" : "");
            });
    return page.toString();
  }

  private static String titleOf(Move move) {
    Move.Kind kind = move.kind();
    return kind.name().charAt(0)
        + kind.label().substring(1)
        + (kind == Move.Kind.CHANGED && !move.isNeutral()
            ? " for the " + move.direction().label()
            : "");
  }

  /** A row as the content of a table cell. */
  public static String cell(Optional<Judgement> row) {
    return row.map(
            it ->
                ("**"
                        + it.verdict()
                        + "** "
                        + Markdown.text(it.cause().text())
                        + (it.where().inWords().isEmpty()
                            ? ""
                            : " " + Markdown.text("(" + it.where().inWords() + ")")))
                    .strip())
        .orElse("none");
  }
}

package dev.specsweep.record.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.store.Tally;
import java.util.List;
import java.util.Locale;

/** An SVG badge with the share of the compared specs that match. It holds no text of any spec's. */
public final class Badge {
  private static final String LABEL = "conformance";
  private static final int CHARACTER_WIDTH = 7;
  private static final int PADDING = 10;

  private Badge() {}

  public static String render(SweepRecord record) {
    List<Judgement> rows = record.leaves().stream().map(Row::judgement).toList();
    long compared = rows.stream().filter(Judgement::compared).count();
    long matching = Tally.of(rows).count(Verdict.MATCH);
    long permille =
        compared == 0 ? 0 : 1000 * matching / compared; // Rounded down, so 100% means all.
    String value =
        permille / 10
            + (permille % 10 == 0 ? "" : "." + permille % 10)
            + "% ("
            + matching
            + "/"
            + compared
            + ")";
    String colour = permille >= 900 ? "#1a7f37" : permille >= 500 ? "#9a6700" : "#cf222e";
    int left = CHARACTER_WIDTH * LABEL.length() + PADDING;
    int right = CHARACTER_WIDTH * value.length() + PADDING;
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="20" role="img" aria-label="%2$s: %3$s">
          <title>%2$s: %3$s</title>
          <rect width="%1$d" height="20" rx="3" fill="#555"/>
          <rect x="%4$d" width="%5$d" height="20" rx="3" fill="%6$s"/>
          <g fill="#fff" text-anchor="middle" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
            <text x="%7$d" y="14">%2$s</text>
            <text x="%8$d" y="14">%3$s</text>
          </g>
        </svg>
        """,
        left + right,
        LABEL,
        value,
        left,
        right,
        colour,
        left / 2,
        left + right / 2);
  }
}

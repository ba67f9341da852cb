package dev.specsweep.record.report;

import dev.specsweep.record.store.Rate;
import dev.specsweep.record.store.SweepRecord;
import java.util.Locale;

/** An SVG badge with the share of the compared specs that match. It holds no text of any spec's. */
public final class Badge {
  private static final String LABEL = "conformance";
  private static final int CHARACTER_WIDTH = 7;
  private static final int PADDING = 10;

  private Badge() {}

  /** The badge of a subject, whose name may be empty, and needs no escaping. */
  public static String render(SweepRecord record, String subject) {
    Rate rate = Rate.of(record);
    int permille = rate.permille();
    String value = rate.toString();
    String label = (subject + " " + LABEL).strip();
    String colour =
        permille >= 900 && rate.unfinished() == 0
            ? "#1a7f37"
            : permille >= 500 ? "#9a6700" : "#cf222e";
    int left = CHARACTER_WIDTH * label.length() + PADDING;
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
        label,
        value,
        left,
        right,
        colour,
        left / 2,
        left + right / 2);
  }
}

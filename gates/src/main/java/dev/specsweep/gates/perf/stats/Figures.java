package dev.specsweep.gates.perf.stats;

import dev.specsweep.limits.Durations;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times and shares as the performance gates read and print them. Times are in milliseconds. */
public final class Figures {
  private static final Pattern TIME =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?)\\h*(ns|us|µs|ms)");
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,4}(?:\\.\\d{1,6})?)\\h*%");

  private Figures() {}

  /** Reads a time, which may be finer than a bound's. Throws IllegalArgumentException. */
  public static double parseTime(String text) {
    Matcher fine = TIME.matcher(text.strip());
    if (!fine.matches()) {
      return (double) Durations.parse(text).toMillis();
    }
    return Double.parseDouble(fine.group(1))
        / (fine.group(2).equals("ms") ? 1 : fine.group(2).equals("ns") ? 1e6 : 1e3);
  }

  /** Reads a percentage as a fraction. A bare 3 could mean either, and is refused. */
  public static double parseShare(String text) {
    Matcher percent = PERCENT.matcher(text.strip());
    if (!percent.matches()) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a percentage; write it like \"3%\"");
    }
    return Double.parseDouble(percent.group(1)) / 100;
  }

  public static String time(double millis) {
    if (Double.isNaN(millis)) {
      return "-";
    }
    return millis >= 10_000
        ? number(millis / 1e3) + " s"
        : millis >= 0.1
            ? number(millis) + " ms"
            : millis >= 1e-3 ? number(millis * 1e3) + " us" : number(millis * 1e6) + " ns";
  }

  /** To four digits, without trailing zeros. */
  public static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(4)).stripTrailingZeros().toPlainString();
  }

  /** A ratio as a change, as in "-40.1%". */
  public static String change(double ratio) {
    return Double.isFinite(ratio) ? String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1)) : "-";
  }

  /** A fraction, as in "1.1%" or "20%". */
  public static String share(double fraction) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * fraction).replace(".0%", "%");
  }

  /** A number for JSON, which has no NaN. */
  public static @Nullable Double json(double value) {
    return Double.isFinite(value) ? value : null;
  }
}

package dev.specsweep.limits;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type and read them. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\h*([a-z]+|$)\\h*");
  private static final BigDecimal MOST_MILLIS = BigDecimal.valueOf(1000 * 3_600_000L);

  private Durations() {}

  /**
   * Reads {@code 500ms}, {@code 1.5s}, {@code 1m30s} or a bare number of seconds.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Duration parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Matcher part = PART.matcher(plain);
    BigDecimal millis = BigDecimal.ZERO;
    int end = 0;
    while (part.find()) {
      long unit = part.start() == 0 && part.group(2).isEmpty() ? 1000 : millisOf(part.group(2));
      if (unit == 0) {
        break;
      }
      millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
      end = part.end();
    }
    if (end == 0 || end < plain.length()) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a time; write it like 25s, 500ms or 2m");
    }
    if (millis.compareTo(BigDecimal.ONE) < 0 || millis.compareTo(MOST_MILLIS) > 0) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is out of range; give a time from 1ms to 1000h");
    }
    return Duration.ofMillis(millis.longValue());
  }

  private static long millisOf(String unit) {
    return switch (unit) {
      case "ms", "msec", "millisecond", "milliseconds" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hr", "hour", "hours" -> 3_600_000;
      default -> 0;
    };
  }

  /** The canonical spelling: whole seconds, or else milliseconds. */
  public static String canonical(Duration time) {
    return time.toMillisPart() == 0 ? time.toSeconds() + "s" : time.toMillis() + "ms";
  }

  /** Rounded for reading, as in {@code 40ms}, {@code 3.2s} or {@code 4m07s}. */
  public static String rounded(Duration time) {
    if (time.toMillis() < 1000) {
      return time.toMillis() + "ms";
    }
    if (time.toMinutes() == 0) {
      return time.toSeconds() + "." + time.toMillisPart() / 100 + "s";
    }
    return time.toHours() == 0
        ? String.format(Locale.ROOT, "%dm%02ds", time.toMinutes(), time.toSecondsPart())
        : String.format(Locale.ROOT, "%dh%02dm", time.toHours(), time.toMinutesPart());
  }
}

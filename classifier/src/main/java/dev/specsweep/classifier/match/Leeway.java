package dev.specsweep.classifier.match;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * How far output may depart from the wanted text.
 *
 * @param trim whether white space at either end counts for nothing
 * @param numbers the relative tolerance for numbers with a fraction or an exponent
 */
public record Leeway(boolean trim, Optional<BigDecimal> numbers, Order order) {
  public static final Leeway NONE = new Leeway(false, Optional.empty(), Order.EXACT);

  /** How the lines must follow each other. */
  public enum Order {
    EXACT,
    ANY
  }

  /** A trimmed text ends in a line feed, so that its last line is like the others. */
  public String trimmed(String text) {
    if (!trim) {
      return text;
    }
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return start == end ? "" : text.substring(start, end) + "\n";
  }

  private static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }
}

package dev.specsweep.limits;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An amount of memory or data. */
public record ByteSize(long bytes) implements Comparable<ByteSize> {
  public static final ByteSize ZERO = new ByteSize(0);

  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");
  private static final BigDecimal MOST = BigDecimal.valueOf(1L << 50);
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\h*(?:([kmgt])(?:i?b|i)?|b|bytes)?");

  public static ByteSize mebibytes(long count) {
    return new ByteSize(count << 20);
  }

  /**
   * Reads a size as people type it. Every prefix is binary.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static ByteSize parse(String text) {
    Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!form.matches()) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a size; write it like 512MiB or 6G");
    }
    int power = form.group(2) == null ? 0 : "kmgt".indexOf(form.group(2)) + 1;
    BigDecimal bytes =
        new BigDecimal(form.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
    if (bytes.compareTo(BigDecimal.ONE) < 0 || bytes.compareTo(MOST) > 0) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is out of range; give a size from 1B to 1024TiB");
    }
    return new ByteSize(bytes.longValue());
  }

  public boolean exceeds(ByteSize other) {
    return bytes > other.bytes;
  }

  @Override
  public int compareTo(ByteSize other) {
    return Long.compare(bytes, other.bytes);
  }

  /** Rounded for reading, as in {@code 1.4 GiB}. */
  public String rounded() {
    int power = Math.min(UNITS.size() - 1, (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %s", bytes / (double) (1L << (10 * power)), UNITS.get(power));
  }

  /** The canonical spelling: exact, in the largest unit that divides it. */
  @Override
  public String toString() {
    int power = bytes == 0 ? 0 : Math.min(UNITS.size() - 1, Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> (10 * power)) + UNITS.get(power);
  }
}

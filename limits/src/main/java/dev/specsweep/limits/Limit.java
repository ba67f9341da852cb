package dev.specsweep.limits;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** One setting of {@link Bounds}, as a config key and a flag name it. */
public enum Limit {
  CPU,
  WALL_RATIO,
  MEMORY,
  OUTPUT,
  SCRATCH,
  PROCESSES;

  private static final Pattern RATIO = Pattern.compile("\\d{1,5}(\\.\\d{1,6})?");

  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** This setting's value in its canonical spelling. */
  public String spell(Bounds bounds) {
    return switch (this) {
      case CPU -> Durations.canonical(bounds.cpu());
      case WALL_RATIO ->
          BigDecimal.valueOf(bounds.wallRatio()).stripTrailingZeros().toPlainString();
      case MEMORY -> bounds.memory().toString();
      case OUTPUT -> bounds.output().toString();
      case SCRATCH -> bounds.scratch().toString();
      case PROCESSES -> Integer.toString(bounds.processes());
    };
  }

  /**
   * The bounds with this setting changed.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public Bounds set(Bounds bounds, String text) {
    return new Bounds(
        this == CPU ? Durations.parse(text) : bounds.cpu(),
        this == WALL_RATIO ? ratio(text) : bounds.wallRatio(),
        this == MEMORY ? memory(text) : bounds.memory(),
        this == OUTPUT ? output(text) : bounds.output(),
        this == SCRATCH ? ByteSize.parse(text) : bounds.scratch(),
        this == PROCESSES ? count(text) : bounds.processes());
  }

  private static double ratio(String text) {
    if (!RATIO.matcher(text.strip()).matches() || Double.parseDouble(text) == 0) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a ratio; give a number above 0 and below 100000, such as 24");
    }
    return Double.parseDouble(text);
  }

  private static int count(String text) {
    if (!text.strip().matches("[1-9]\\d{0,5}")) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a number of processes; give a whole number from 1 to 999999");
    }
    return Integer.parseInt(text.strip());
  }

  private static ByteSize memory(String text) {
    ByteSize size = ByteSize.parse(text);
    if (ByteSize.mebibytes(1).exceeds(size)) {
      throw new IllegalArgumentException(
          "no process fits in " + size + "; give at least 1MiB, with its unit, as in 512MiB");
    }
    return size;
  }

  private static ByteSize output(String text) {
    ByteSize size = ByteSize.parse(text);
    if (size.exceeds(ByteSize.mebibytes(512))) {
      throw new IllegalArgumentException(
          size + " is too much, as output is compared in memory; give at most 512MiB");
    }
    return size;
  }
}

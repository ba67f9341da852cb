package dev.specsweep.classifier.match;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares the numbers in lines within a relative tolerance. Integers stay exact. */
record Numbers(BigDecimal tolerance, boolean json) {
  /** For RE2, which would write out a counted repeat. */
  static final String ANY = "-?(?:\\d*\\.?\\d+(?:[eE][-+]?\\d{1,4})?|\\d+\\.)";

  private static final int LONGEST = 810;

  private static final String WITH_FRACTION =
      "-?(?:\\d{0,400}\\.\\d{1,400}(?:[eE][-+]?\\d{1,4})?|\\d{1,400}[eE][-+]?\\d{1,4})";

  /** Part of a name, a version or a checksum is no number, but a unit may follow a fraction. */
  private static final Pattern IN_TEXT =
      Pattern.compile(
          "(?<![\\w.])((?>"
              + WITH_FRACTION
              + "|-?\\d{1,400}\\.(?![\\w.])))(?!\\.?\\d)(?:(?<!\\d[eE]\\d{1,4})|(?!\\w))");

  private static final Pattern IN_JSON =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<![\\w.+-])((?>"
              + WITH_FRACTION
              + "|-?\\d{1,400}))(?!\\w)");

  /** A text, cut into its numbers and the stretches around them. Texts sort by the latter first. */
  record Parts(List<String> around, List<String> numbers) implements Comparable<Parts> {
    static Parts whole(String text) {
      return new Parts(List.of(text), List.of());
    }

    @Override
    public int compareTo(Parts other) {
      int order = Integer.compare(around.size(), other.around.size());
      for (int i = 0; order == 0 && i < around.size(); i++) {
        order = around.get(i).compareTo(other.around.get(i));
      }
      for (int i = 0; order == 0 && i < numbers.size(); i++) {
        order = new BigDecimal(numbers.get(i)).compareTo(new BigDecimal(other.numbers.get(i)));
      }
      return order;
    }
  }

  Parts cut(String text) {
    Parts parts = new Parts(new ArrayList<>(), new ArrayList<>());
    int done = 0;
    for (Matcher found = (json ? IN_JSON : IN_TEXT).matcher(text); found.find(); ) {
      if (found.group(1) != null) {
        parts.around.add(text.substring(done, found.start()));
        parts.numbers.add(found.group(1));
        done = found.end();
      }
    }
    parts.around.add(text.substring(done));
    return parts;
  }

  /** The places of those among some sorted texts that begin with nearly the same number as one. */
  IntStream near(Parts text, List<Parts> sorted) {
    int found = Collections.binarySearch(sorted, text);
    int from = found < 0 ? ~found : found;
    int to = from;
    while (from > 0 && beginAlike(text, sorted.get(from - 1))) {
      from--;
    }
    while (to < sorted.size() && beginAlike(text, sorted.get(to))) {
      to++;
    }
    return IntStream.range(from, to);
  }

  private boolean beginAlike(Parts one, Parts other) {
    return one.around.equals(other.around)
        && (one.numbers.isEmpty() || isWithin(tolerance, one.numbers.get(0), other.numbers.get(0)));
  }

  private static boolean isWithin(BigDecimal tolerance, String one, String other) {
    BigDecimal a = new BigDecimal(one);
    BigDecimal b = new BigDecimal(other);
    return a.subtract(b, MathContext.DECIMAL128)
            .abs()
            .compareTo(a.abs().max(b.abs()).multiply(tolerance))
        <= 0;
  }

  boolean areClose(List<String> wanted, List<String> got) {
    return IntStream.range(0, wanted.size())
        .allMatch(i -> got.get(i).length() <= LONGEST && isClose(wanted.get(i), got.get(i)));
  }

  private boolean isClose(String wanted, String got) {
    // Fortran and OCaml end a whole float in its point. Two such may be integers that end
    // sentences.
    boolean exact =
        isInteger(wanted) || isInteger(got) || (wanted.endsWith(".") && got.endsWith("."));
    // JSON has one kind of number.
    return (json || isInteger(wanted) == isInteger(got))
        && isWithin(exact ? BigDecimal.ZERO : tolerance, wanted, got);
  }

  private static boolean isInteger(String number) {
    return number.chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }
}

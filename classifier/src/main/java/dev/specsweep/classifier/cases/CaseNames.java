package dev.specsweep.classifier.cases;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Gives the cases of one file names that are fit for the record, and unique. */
public final class CaseNames {
  /** The most cases that one file may have. */
  public static final int MOST = 2_000_000;

  private static final String SUBTEST = " [subtest ";

  private final UnaryOperator<String> mask;

  /** Each name so far, with the last number that a repeat of it got. */
  private final Map<String, Integer> taken = new HashMap<>();

  public CaseNames(UnaryOperator<String> mask) {
    this.mask = mask;
  }

  /** The name of the next case, which has a number in case it has no name. */
  public String next(String given, int number) {
    return unique(base(given, number));
  }

  /** The name of a case, if no other has it. */
  String base(String given, int number) {
    String masked = given.isEmpty() ? "" : mask.apply(given);
    return masked.isEmpty() ? Integer.toString(number) : masked;
  }

  String unique(String base) {
    String name = base;
    while (taken.putIfAbsent(name, 1) != null) {
      name = base + " (" + taken.merge(base, 1, Integer::sum) + ")";
    }
    return name;
  }

  /** The test of a name such as {@code TEST [subtest n=1]}, which is not reported if it passes. */
  public static Optional<String> testOfSubtest(String name) {
    int at = name.indexOf(SUBTEST);
    return at < 0 ? Optional.empty() : Optional.of(name.substring(0, at));
  }

  /** A file has more cases than the limit. */
  public static final class TooMany extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    TooMany() {
      super("it has over " + MOST + " cases; divide the file, or exclude it");
    }
  }

  /** Refuses a count of cases that is past the limit. */
  public static void requireFew(int count) {
    if (count > MOST) {
      throw new TooMany();
    }
  }
}

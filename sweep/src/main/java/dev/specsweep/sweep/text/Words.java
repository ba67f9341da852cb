package dev.specsweep.sweep.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/** Counts and lists in words. */
public final class Words {
  private static final int MOST_LISTED = 20;

  private Words() {}

  /** As in "1 spec" and "2 specs". */
  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** A title with the first few items indented below it; empty if there are none. */
  public static Optional<String> listed(String title, List<String> items) {
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(
            title
                + ":"
                + items.stream().limit(MOST_LISTED).map(item -> "\n  " + item).collect(joining())
                + (items.size() > MOST_LISTED
                    ? "\n  ... and " + (items.size() - MOST_LISTED) + " more"
                    : ""));
  }

  public static String tries(long number) {
    return number + (number == 1 ? " try" : " tries");
  }
}

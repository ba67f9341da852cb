package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.EditDistance;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Help for words that are nearly right. */
public final class Spelling {
  private Spelling() {}

  /** The known word that is at most two slips from this one, if there is one. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    int[] typed = word.toLowerCase(Locale.ROOT).chars().limit(64).toArray();
    Function<String, Integer> slips =
        other -> EditDistance.between(typed, other.toLowerCase(Locale.ROOT).chars().toArray());
    return known.stream()
        .filter(other -> slips.apply(other) <= Math.min(2, other.length() - 1))
        .min(Comparator.comparing(slips).thenComparing(Comparator.naturalOrder()));
  }

  /**
   * The constant whose name, in lower case, is this text.
   *
   * @throws IllegalArgumentException with a message that lists the names
   */
  public static <E extends Enum<E>> E choose(String text, Class<E> type) {
    List<String> names = Arrays.stream(type.getEnumConstants()).map(Spelling::of).toList();
    return type.getEnumConstants()[names.indexOf(choose(text, names))];
  }

  /** As for an enum, among these names. */
  public static String choose(String text, Collection<String> names) {
    if (!names.contains(text)) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a choice; use one of " + String.join(", ", names));
    }
    return text;
  }

  /** A constant as configs and flags spell it. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

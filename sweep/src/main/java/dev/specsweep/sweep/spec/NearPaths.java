package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.text.EditDistance;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Guesses which spec or folder a mistyped path stands for. */
final class NearPaths {
  private static final int MOST_SLIPS = 2;

  private NearPaths() {}

  /**
   * The path whose last names are nearest to one of those typed, with or without its extension. So
   * a bare file name finds its folder too.
   */
  static Optional<String> to(List<String> typed, List<String> files) {
    Set<String> paths = new LinkedHashSet<>(files);
    for (String file : files) {
      for (int slash = file.lastIndexOf('/'); slash > 0 && paths.add(file.substring(0, slash)); ) {
        slash = file.lastIndexOf('/', slash - 1);
      }
    }
    return typed.stream()
        .flatMap(
            word ->
                paths.stream()
                    .map(path -> Map.entry(path, slips(word, path)))
                    .filter(near -> near.getValue() <= Math.min(MOST_SLIPS, word.length() / 3)))
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  private static int slips(String typed, String path) {
    int from = path.length();
    for (long names = typed.chars().filter(c -> c == '/').count() + 1;
        names > 0 && from > 0;
        names--) {
      from = path.lastIndexOf('/', from - 1);
    }
    String end = path.substring(from + 1);
    return Stream.of(end, end.substring(0, Math.max(0, end.lastIndexOf('.'))))
        .filter(other -> Math.abs(other.length() - typed.length()) <= MOST_SLIPS)
        .mapToInt(other -> EditDistance.between(letters(typed), letters(other)))
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  private static int[] letters(String text) {
    return text.toLowerCase(Locale.ROOT).chars().toArray();
  }
}

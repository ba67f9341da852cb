package dev.specsweep.classifier.error;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the line numbers of an interpreter's own source out of a cause. With them, a new comment
 * there would move every row of an assertion or a panic.
 */
public final class SourceLines {
  /** As in "src/vm.c:88:5", "file vm.c, line 88" and "vm.c(88)". */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?<![^\\s\"'`(\\[=,:])([^\\s\"'`(\\[=,:]{1,300}\\.(?:c|cc|cpp|cxx|h|hh|hpp|inc|inl|m|mm|rs|go|java|kt|scala|zig|swift|hs|nim|cs|d))"
              + "(?::\\d+(?::\\d+)?|, line \\d+|\\(\\d+\\))(?!\\w)");

  private SourceLines() {}

  /**
   * The text without them. A file of the suite keeps its numbers, which are the spec's own.
   *
   * @param spec the path by which output names the spec
   */
  public static String without(String text, String spec) {
    String own = fileName(spec);
    return PLACE
        .matcher(text)
        .replaceAll(
            place ->
                Matcher.quoteReplacement(
                    isOfTheSuite(place, own) ? place.group() : place.group(1)));
  }

  /** Whether a text names several lines, which may be all that two quotes differ in. */
  public static boolean areSeveralIn(String text) {
    return PLACE.matcher(text).results().count() > 1;
  }

  private static boolean isOfTheSuite(MatchResult place, String spec) {
    return place.group(1).startsWith("{suite}") || fileName(place.group(1)).equals(spec);
  }

  static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}

package dev.specsweep.classifier.match;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Signs;
import dev.specsweep.classifier.text.UserPattern;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts that stand for patterns in wanted output, as {@code %d} does for a number. */
public final class Wildcards {
  public static final Wildcards NONE = new Wildcards(Map.of());

  private static final Pattern WITHOUT_LINE_FEED =
      Pattern.compile("\\[\\^[^\\]]*?(?:\\\\[ns]|\\n)[^\\]]*]");

  /** A wildcard without any of these cannot match a line feed. One with them only may. */
  private static final Pattern MAY_HAVE_LINE_FEED =
      Pattern.compile("\\(\\?[a-zA-Z]*s|\\\\[nstWDpPx0]|\\[[\\^:]|[\\x00-\\n]");

  private final SortedMap<String, UserPattern> patterns;
  private final Signs spanning;
  private final Signs texts;
  private final Pattern any;

  public Wildcards(Map<String, UserPattern> byText) {
    patterns = new TreeMap<>(byText);
    texts = Signs.of(List.copyOf(patterns.keySet()));
    spanning =
        Signs.of(
            patterns.entrySet().stream()
                .filter(
                    one ->
                        MAY_HAVE_LINE_FEED
                            .matcher(
                                WITHOUT_LINE_FEED.matcher(one.getValue().toString()).replaceAll(""))
                            .find())
                .map(Map.Entry::getKey)
                .toList());
    any =
        Pattern.compile(
            patterns.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|")));
  }

  public boolean areIn(String text) {
    return !patterns.isEmpty() && texts.areIn(text);
  }

  /** How many a text holds. */
  int countIn(String text) {
    return patterns.isEmpty() ? 0 : (int) any.matcher(text).results().count();
  }

  /** Whether a wanted line may stand for more lines than one. */
  boolean maySpan(String line) {
    return spanning.areIn(line);
  }

  /** The source of the pattern that a text stands for. */
  public String toPattern(String text) {
    return toPattern(text, com.google.re2j.Pattern::quote);
  }

  /** The same, with each stretch between the wildcards made into a pattern by a function. */
  String toPattern(String text, UnaryOperator<String> plain) {
    StringBuilder source = new StringBuilder();
    int done = 0;
    for (Matcher found = any.matcher(text); found.find(); done = found.end()) {
      source
          .append(plain.apply(text.substring(done, found.start())))
          .append("(?:")
          .append(patterns.get(found.group()))
          .append(')');
    }
    return source.append(plain.apply(text.substring(done))).toString();
  }

  public boolean isEmpty() {
    return patterns.isEmpty();
  }

  @Override
  public String toString() {
    return patterns.toString();
  }
}

package dev.specsweep.classifier.text;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pattern from a config, in RE2's syntax. It runs on output that nobody controls, in linear time.
 * {@code ^} and {@code $} match at each line.
 */
public final class UserPattern {
  private static final int LONGEST = 4096;
  private static final int MOST_NESTING = 50;
  private static final long LARGEST_EXPANSION = 100_000;

  private final String source;
  private final Pattern pattern;
  private final String sign;

  private UserPattern(String source, Pattern pattern) {
    this.source = source;
    this.pattern = pattern;
    this.sign = RequiredText.of(source);
  }

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static UserPattern compile(String source) {
    if (source.isEmpty()) {
      throw new IllegalArgumentException(
          "an empty pattern matches everywhere; fill it in or remove it");
    }
    if (source.length() > LONGEST || tooLarge(source)) {
      throw new IllegalArgumentException(
          "the pattern is too large; keep it under %d characters, %d nested groups and %d repeats"
              .formatted(LONGEST, MOST_NESTING, LARGEST_EXPANSION));
    }
    try {
      return new UserPattern(source, Pattern.compile(source, Pattern.MULTILINE));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "bad pattern \""
              + source
              + "\": "
              // RE2/J has no words of its own for a ")" that closes nothing.
              + e.getDescription().replace("regexp/syntax: internal error", "unexpected )")
              + "; use RE2 syntax, which has no lookaround or backreferences",
          e);
    }
  }

  /** RE2/J writes counted repeats out, so nested ones multiply until the heap is full. */
  private static boolean tooLarge(String source) {
    Deque<Long> outer = new ArrayDeque<>();
    long size = 0;
    long last = 1;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      int close = c == '{' ? source.indexOf('}', i) : -1;
      if (c == '(') {
        outer.push(size);
        size = 0;
      } else if (c == ')' && !outer.isEmpty()) {
        last = size;
        size += outer.pop();
      } else if (close > 0 && source.substring(i + 1, close).matches("\\d{1,4}(,\\d{0,4})?")) {
        String[] counts = source.substring(i + 1, close).split(",", 0);
        long times = Long.parseLong(counts[counts.length - 1]);
        size += last * times;
        last *= times;
        i = close;
      } else {
        i += c == '\\' ? 1 : 0;
        size++;
        last = 1;
      }
      if (size > LARGEST_EXPANSION || outer.size() > MOST_NESTING) {
        return true;
      }
    }
    return false;
  }

  /** The source of a pattern for a line: for all of it, or for the start of a very long one. */
  public static String forLine(String line) {
    StringBuilder out = new StringBuilder("^");
    for (int c : line.codePoints().limit(LONGEST).toArray()) {
      String character = Character.toString(c);
      if (out.length() > LONGEST - 16) {
        return out.toString();
      }
      boolean plain = Escapes.printable(character).equals(character);
      out.append(plain ? Pattern.quote(character) : "\\x{" + Integer.toHexString(c) + "}");
    }
    return out + "$";
  }

  /** This pattern without the {@code ^} that it begins with, after any flags and open groups. */
  public Optional<UserPattern> withoutCaret() {
    String rest =
        source.replaceFirst("^((?:\\((?:\\?P?<\\w+>|\\?[a-zA-Z-]*[:)])?)*+)\\^", "$1(?:)");
    return rest.equals(source)
        ? Optional.empty()
        : Optional.of(new UserPattern(rest, Pattern.compile(rest, Pattern.MULTILINE)));
  }

  /** A text that each match holds. It may be empty. */
  public String sign() {
    return sign;
  }

  public boolean isFoundIn(String text) {
    return text.contains(sign) && pattern.matcher(text).find();
  }

  public int groupCount() {
    return pattern.groupCount();
  }

  /** The index in {@link Match#groups} of a named group, or -1. */
  public int indexOf(String group) {
    return pattern.namedGroups().getOrDefault(group, 0) - 1;
  }

  public Optional<Match> first(String text) {
    return matches(text).findFirst();
  }

  /** One match. */
  public record Match(int start, int end, List<String> groups) {
    /**
     * A template with {@code $1} to {@code $9} filled in, where such groups exist; {@code $$} is a
     * dollar.
     */
    public String fill(String template) {

      StringBuilder out = new StringBuilder();
      for (int i = 0; i < template.length(); i++) {
        char next =
            template.charAt(i) == '$' && i + 1 < template.length() ? template.charAt(i + 1) : 0;
        if (next >= '1' && next <= '9' && next - '0' <= groups.size()) {
          out.append(groups.get(next - '1'));
          i++;
        } else {
          out.append(template.charAt(i));
          i += next == '$' ? 1 : 0;
        }
      }
      return out.toString();
    }

    /**
     * As {@link #fill(String)}, with a name in the template, though not in a group, replaced too.
     */
    public String fill(String template, String name, String value) {
      return Arrays.stream(template.split(Pattern.quote(name), -1))
          .map(this::fill)
          .collect(joining(value));
    }
  }

  /** Every match, lazily, from left to right. */
  public Stream<Match> matches(String text) {
    if (!text.contains(sign)) {
      return Stream.empty();
    }
    Matcher matcher = pattern.matcher(text);
    return Stream.generate(matcher::find).takeWhile(found -> found).map(found -> current(matcher));
  }

  private static Match current(Matcher matcher) {
    List<String> groups = new ArrayList<>();
    for (int group = 1; group <= matcher.groupCount(); group++) {
      groups.add(Objects.requireNonNullElse(matcher.group(group), ""));
    }
    return new Match(matcher.start(), matcher.end(), groups);
  }

  /** Replaces every match by a template, as {@link Match#fill} reads it. */
  public String replaceAll(String text, String template) {
    if (!text.contains(sign)) {
      return text;
    }
    Matcher matcher = pattern.matcher(text);
    StringBuilder out = new StringBuilder();
    int done = 0;
    while (matcher.find()) {
      out.append(text, done, matcher.start()).append(current(matcher).fill(template));
      done = matcher.end();
    }
    return done == 0 && out.isEmpty() ? text : out.append(text, done, text.length()).toString();
  }

  @Override
  public String toString() {
    return source;
  }
}

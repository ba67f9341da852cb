package dev.specsweep.sweep.text;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern for paths: {@code *}, {@code ?}, {@code [a-z]} and {@code {a,b}} within a name, and
 * {@code **} for any number of folders. One that ends in a plain name also covers a folder of that
 * name. The JDK's matcher is not used, since it loses the bytes of names that are not UTF-8.
 */
public final class Glob {
  private static final int LONGEST = 4096;
  private static final int MOST_ALTERNATIVES = 256;
  private static final Pattern ESCAPE = Pattern.compile("\\\\(x[89a-f][0-9a-f]|.)");
  private static final String SPECIAL = "*?[]{}\\";

  /**
   * A class, in which a brace or a comma is a plain character. One that holds a whole group of
   * alternatives, as {@code [{a,b}]} does, is left to be expanded.
   */
  private static final Pattern CLASS =
      Pattern.compile("\\[[!^]?+(?![^]]*\\{,*+[^]}][^]]*})[^/][^]/]*+]");

  /** Stands for any number of any items. */
  private static final Piece ANY = (text, start, end) -> true;

  /** What one item must be: a name of a path, or a character of a name. */
  private interface Piece {
    boolean accepts(String text, int start, int end);
  }

  private final String source;
  private final List<Piece[]> alternatives = new ArrayList<>();

  /** For a glob that may be FILE::NAME, its two halves. */
  private List<Glob> halves = List.of();

  private Glob(String source) {
    this.source = source;
  }

  /**
   * Reads a glob.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Glob parse(String source) {
    Glob glob = ofPaths(source);
    int at = source.indexOf(SpecId.SEPARATOR);
    try {
      glob.halves =
          at < 0
              ? List.of()
              : List.of(
                  ofPaths(source.substring(0, at)),
                  ofPaths(asOneName(source.substring(at + SpecId.SEPARATOR.length()))));
    } catch (IllegalArgumentException e) {
      // The colons are part of a path, then.
    }
    return glob;
  }

  /** In a case's name a slash is like any other character, and so is a dot. */
  private static String asOneName(String name) {
    return "=" + name.replace('/', '\0');
  }

  /** The glob that matches just this spec. */
  public static String quote(SpecId spec) {
    return quote(spec.file()) + (spec.isCase() ? SpecId.SEPARATOR + quote(spec.caseName()) : "");
  }

  /** Whether it matches a spec's file, or the case that the spec is. */
  public boolean matches(SpecId spec) {
    return matches(spec.file())
        || (spec.isCase()
            && namesCasesOf(spec.file())
            && halves.get(1).matches(asOneName(spec.caseName())));
  }

  public boolean namesCasesOf(String file) {
    return !halves.isEmpty() && halves.get(0).matches(file);
  }

  private static Glob ofPaths(String source) {
    if (source.isEmpty() || source.length() > LONGEST || source.startsWith("/")) {
      throw new IllegalArgumentException(
          "a glob is a relative path of at most " + LONGEST + " characters, such as \"**/*.sh\"");
    }
    Glob glob = new Glob(source);
    glob.expandBraces(
        ESCAPE
            .matcher(source)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group().length() > 2
                            ? Escapes.unescape(escape.group())
                            : escape.group())));
    return glob;
  }

  /** The glob that matches just this path. */
  public static String quote(String path) {
    return path.codePoints()
        .mapToObj(
            c ->
                OsText.isRawByte(c)
                    ? Escapes.escape(Character.toString(c))
                    : (SPECIAL.indexOf(c) >= 0 ? "\\" : "") + Character.toString(c))
        .collect(joining());
  }

  public static boolean anyMatches(List<Glob> globs, String path) {
    for (Glob glob : globs) {
      if (glob.matches(path)) {
        return true;
      }
    }
    return false;
  }

  public boolean matches(String path) {
    for (Piece[] names : alternatives) {
      if (match(names, path, 0, path.length(), true)) {
        return true;
      }
    }
    return false;
  }

  /** Whether some path below a folder could match. */
  public boolean mayMatchBelow(String folder) {
    String[] names = folder.split("/", -1);
    for (Piece[] pieces : alternatives) {
      int i = 0;
      while (i < names.length
          && i < pieces.length
          && pieces[i] != ANY
          && pieces[i].accepts(names[i], 0, names[i].length())) {
        i++;
      }
      if (i < pieces.length && (i == names.length || pieces[i] == ANY)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Matches the names, or else the characters, of a part of a text. It backs up only to the latest
   * star, so the time is at most the product of the two lengths.
   */
  private static boolean match(Piece[] pieces, String text, int from, int to, boolean byName) {
    int gap = byName ? 1 : 0;
    int piece = 0;
    int star = -1;
    int resume = from;
    for (int at = from; at < to + gap; ) {
      int end = endOfItem(text, at, byName);
      if (piece < pieces.length && pieces[piece] == ANY) {
        star = piece++;
        resume = end + gap;
      } else if (piece < pieces.length && pieces[piece].accepts(text, at, end)) {
        piece++;
        at = end + gap;
      } else if (star >= 0) {
        piece = star;
        at = resume;
      } else {
        return false;
      }
    }
    while (piece < pieces.length && pieces[piece] == ANY) {
      piece++;
    }
    return piece == pieces.length;
  }

  private static int endOfItem(String text, int start, boolean byName) {
    if (!byName) {
      return start + Character.charCount(text.codePointAt(start));
    }
    int slash = text.indexOf('/', start);
    return slash < 0 ? text.length() : slash;
  }

  /** Expands the first group to close, which is an innermost one, until none is left. */
  private void expandBraces(String pattern) {
    Deque<String> pending = new ArrayDeque<>(List.of(pattern));
    for (int steps = 0; !pending.isEmpty(); steps++) {
      if (steps > 2 * MOST_ALTERNATIVES) {
        throw bad("has more than " + MOST_ALTERNATIVES + " alternatives; split it up");
      }
      String text = pending.pop();
      List<Integer> marks = new ArrayList<>();
      Matcher inClass = CLASS.matcher(text);
      int i = 0;
      for (; i < text.length() && (text.charAt(i) != '}' || marks.isEmpty()); i++) {
        if (text.charAt(i) == '{') {
          marks = new ArrayList<>(List.of(i));
        } else if (text.charAt(i) == ',' && !marks.isEmpty()) {
          marks.add(i);
        } else if (text.charAt(i) == '[' && inClass.region(i, text.length()).lookingAt()) {
          i = inClass.end() - 1;
        }
        i += text.charAt(i) == '\\' ? 1 : 0;
      }
      if (marks.isEmpty()) {
        alternatives.add(names(text));
      } else if (i >= text.length()) {
        throw bad("has a { that is not closed; close it, or write \\{");
      } else {
        marks.add(i);
        for (int m = 1; m < marks.size(); m++) {
          String choice = text.substring(marks.get(m - 1) + 1, marks.get(m));
          pending.push(text.substring(0, marks.get(0)) + choice + text.substring(i + 1));
        }
      }
    }
  }

  private Piece[] names(String pattern) {
    List<Piece> pieces = new ArrayList<>();
    boolean coversFolder = true;
    for (String name : pattern.split("/", -1)) {
      if (name.equals("**")) {
        pieces.add(ANY);
      } else if (!name.isEmpty() && !name.equals(".")) {
        pieces.add(name(name));
      }
      coversFolder = !name.replaceAll("\\\\.", "").matches("(?s).*[*?\\[].*");
    }
    if (coversFolder) {
      pieces.add(ANY);
    }
    return pieces.toArray(Piece[]::new);
  }

  /**
   * Most names are plain, or a star and an ending, and a large suite tries each glob very often.
   */
  private Piece name(String pattern) {
    boolean star = pattern.startsWith("*");
    String ending = star ? pattern.substring(1) : pattern;
    if (ending.chars().allMatch(c -> SPECIAL.indexOf(c) < 0)) {
      return (text, start, end) -> {
        int at = end - ending.length();
        return (star ? at >= start : at == start) && text.startsWith(ending, at);
      };
    }
    Piece[] characters = characters(pattern.codePoints().toArray());
    return (text, start, end) -> match(characters, text, start, end, false);
  }

  private Piece[] characters(int[] name) {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < name.length; i++) {
      if (name[i] == '*') {
        pieces.add(ANY);
      } else if (name[i] == '?') {
        pieces.add((text, start, end) -> true);
      } else if (name[i] == '[') {
        boolean negated = i + 1 < name.length && (name[i + 1] == '!' || name[i + 1] == '^');
        int first = i + (negated ? 2 : 1);
        for (i = first + 1; i < name.length && name[i] != ']'; ) {
          i++;
        }
        if (i >= name.length) {
          throw bad("has a [ that is not closed; close it, or write \\[");
        }
        int[] set = Arrays.copyOfRange(name, first, i);
        pieces.add((text, start, end) -> contains(set, text.codePointAt(start)) != negated);
      } else {
        int literal = name[name[i] == '\\' && i + 1 < name.length ? ++i : i];
        pieces.add((text, start, end) -> text.codePointAt(start) == literal);
      }
    }
    return pieces.toArray(Piece[]::new);
  }

  private static boolean contains(int[] set, int c) {
    for (int i = 0; i < set.length; i++) {
      int low = set[i];
      i += i + 2 < set.length && set[i + 1] == '-' ? 2 : 0;
      if (low <= c && c <= set[i]) {
        return true;
      }
    }
    return false;
  }

  private IllegalArgumentException bad(String problem) {
    return new IllegalArgumentException("the glob \"" + source + "\" " + problem);
  }

  @Override
  public String toString() {
    return source;
  }
}

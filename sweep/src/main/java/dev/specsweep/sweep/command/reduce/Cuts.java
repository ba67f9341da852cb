package dev.specsweep.sweep.command.reduce;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The ways to make a text smaller, from coarse to fine. Each gives its candidates lazily, by
 * number.
 */
final class Cuts {
  private static final Pattern LINE = Pattern.compile("[^\n]*\n|[^\n]+");
  private static final Pattern STATEMENT = Pattern.compile("[^;{}\n]*+[;{}\n]|[^;{}\n]++");
  private static final Pattern TOKEN =
      Pattern.compile("[ \t]*+(?:[\\p{L}\\p{N}_]++|\"[^\"\n]*+\"|'[^'\n]*+'|[^ \t])");
  private static final String OPENING = "([{";
  private static final String CLOSING = ")]}";

  /** Runs of up to so many pieces are tried at every offset, since a construct starts anywhere. */
  private static final int SLIDING = 4;

  /** Trying every pair of lines is affordable only for a short text. */
  private static final int MOST_FOR_PAIRS = 40;

  /** How many lengths of cut are tried above each line that has to stay. */
  private static final int LENGTHS = 16;

  private static final int MOST_ITEMS = 4;

  /** Candidates that are each smaller than one text. */
  record Candidates(int count, IntFunction<String> make) {}

  /** A way to cut, which is applied afresh to each smaller text. */
  record Way(String name, Function<String, Candidates> of) {}

  private Cuts() {}

  /**
   * Cuts lines strictly from the last one up. A row names the first difference, and a later one
   * that looks the same must be gone before a cut can take the first away unnoticed.
   */
  static Way fromTheEnd() {
    return new Way("lines", Cuts::fromTheEnd);
  }

  private static Candidates fromTheEnd(String text) {
    int[] at = boundaries(LINE, text);
    int lines = at.length - 1;
    SortedMap<Integer, Integer> blocks = blocks(text);
    Map<Integer, List<Integer>> starts = new HashMap<>();
    return new Candidates(
        lines * LENGTHS,
        i -> {
          int end = lines - i / LENGTHS;
          List<Integer> above = starts.computeIfAbsent(end, it -> starts(text, at, it, blocks));
          int fromShortest = LENGTHS - 1 - i % LENGTHS;
          int nth = fromShortest < SLIDING ? fromShortest : SLIDING << (fromShortest - SLIDING);
          return nth < above.size() ? without(text, above.get(nth), at[end]) : text;
        });
  }

  /**
   * Where a cut up to a line can begin, nearest first, and split no block, whether brackets or
   * indentation mark it.
   */
  private static List<Integer> starts(
      String text, int[] at, int end, SortedMap<Integer, Integer> blocks) {
    Set<Integer> closing = new HashSet<>(blocks.headMap(at[end]).values());
    List<Integer> starts = new ArrayList<>();
    int depth = 0;
    int leastIndent = Integer.MAX_VALUE;
    for (int line = end - 1; line >= 0; line--) {
      for (int i = at[line + 1] - 1; i >= at[line]; i--) {
        depth += closing.contains(i) ? 1 : blocks.containsKey(i) ? -1 : 0;
        if (depth < 0) {
          return starts;
        }
      }
      String own = text.substring(at[line], at[line + 1]);
      int indent = own.isBlank() ? leastIndent : own.length() - own.stripLeading().length();
      if (depth == 0 && indent <= leastIndent) {
        starts.add(at[line]);
      }
      leastIndent = Math.min(leastIndent, indent);
    }
    return starts;
  }

  /** Delta debugging over lines: halves, then quarters, down to single lines. */
  static List<Way> overLines(String text) {
    return runs("lines", LINE, text);
  }

  static List<Way> overBlocks() {
    return List.of(
        new Way("blocks", Cuts::brackets),
        new Way("blocks", Cuts::calls),
        new Way("blocks", Cuts::pairsOfLines));
  }

  static List<Way> overTokens(String text) {
    return runs("tokens", TOKEN, text);
  }

  /** Cuts of tokens join lines, and can make a statement idle that is too long for them to take. */
  static List<Way> overStatements(String text) {
    return runs("statements", STATEMENT, text);
  }

  private static List<Way> runs(String name, Pattern piece, String text) {
    List<Way> ways = new ArrayList<>();
    int pieces = boundaries(piece, text).length - 1;
    for (int size = (pieces + 1) / 2;
        size >= 1;
        size = size > 2 * SLIDING || pieces > 200 ? size / 2 : size - 1) {
      int length = size;
      ways.add(new Way(name, current -> runs(current, boundaries(piece, current), length)));
    }
    return ways;
  }

  private static int[] boundaries(Pattern piece, String text) {
    return IntStream.concat(
            IntStream.of(0), piece.matcher(text).results().mapToInt(MatchResult::end))
        .toArray();
  }

  private static Candidates runs(String text, int[] at, int length) {
    int pieces = at.length - 1;
    int step = length <= SLIDING || pieces <= MOST_FOR_PAIRS ? 1 : length;
    return new Candidates(
        (pieces + step - 1) / step,
        i -> without(text, at[i * step], at[Math.min(pieces, i * step + length)]));
  }

  /** The place of each bracket that is closed, and of the one that closes it. */
  private static SortedMap<Integer, Integer> blocks(String text) {
    SortedMap<Integer, Integer> closing = new TreeMap<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < text.length(); i++) {
      if (OPENING.indexOf(text.charAt(i)) >= 0) {
        open.push(i);
      } else if (!open.isEmpty()
          && CLOSING.indexOf(text.charAt(i)) == OPENING.indexOf(text.charAt(open.element()))) {
        closing.put(open.pop(), i);
      }
    }
    return closing;
  }

  /** For each bracketed block, outer ones first: remove it, empty it, or take its brackets off. */
  private static Candidates brackets(String text) {
    List<Map.Entry<Integer, Integer>> blocks = List.copyOf(blocks(text).entrySet());
    return new Candidates(
        4 * blocks.size(),
        i -> {
          int start = blocks.get(i / 4).getKey();
          int end = blocks.get(i / 4).getValue();
          int lineEnd = text.indexOf('\n', end);
          return switch (i % 4) {
            case 0 ->
                without(
                    text,
                    text.lastIndexOf('\n', start) + 1,
                    lineEnd < 0 ? text.length() : lineEnd + 1);
            case 1 -> without(text, start, end + 1);
            case 2 -> without(text, start + 1, end);
            default -> without(without(text, end, end + 1), start, start + 1);
          };
        });
  }

  /** For each block, with the name before it: put one of its items in its place, or a digit. */
  private static Candidates calls(String text) {
    List<Map.Entry<Integer, Integer>> blocks = List.copyOf(blocks(text).entrySet());
    return new Candidates(
        (MOST_ITEMS + 2) * blocks.size(),
        i -> {
          Map.Entry<Integer, Integer> block = blocks.get(i / (MOST_ITEMS + 2));
          int start = block.getKey();
          while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
            start--;
          }
          List<String> items = itemsOf(text.substring(block.getKey() + 1, block.getValue()));
          items.addAll(
              0,
              text.charAt(block.getKey()) == '(' && start < block.getKey()
                  ? List.of("0", "1")
                  : List.of());
          int nth = i % (MOST_ITEMS + 2);
          return nth < items.size()
              ? text.substring(0, start)
                  + items.get(nth).strip()
                  + text.substring(block.getValue() + 1)
              : text;
        });
  }

  /** The parts between the commas that no bracket encloses. */
  private static List<String> itemsOf(String list) {
    SortedMap<Integer, Integer> inner = blocks(list);
    List<String> items = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= list.length(); i = inner.getOrDefault(i, i) + 1) {
      if (i == list.length() || list.charAt(i) == ',') {
        items.add(list.substring(start, i));
        start = i + 1;
      }
    }
    return items;
  }

  /** Takes off the two lines around a block that keywords close, such as if and fi. */
  private static Candidates pairsOfLines(String text) {
    int[] at = boundaries(LINE, text);
    int lines = at.length - 1;
    return new Candidates(
        lines > MOST_FOR_PAIRS ? 0 : lines * lines,
        i -> {
          int first = i / lines;
          int second = i % lines;
          return first >= second
              ? text
              : without(without(text, at[second], at[second + 1]), at[first], at[first + 1]);
        });
  }

  private static String without(String text, int start, int end) {
    return text.substring(0, start) + text.substring(end);
  }
}

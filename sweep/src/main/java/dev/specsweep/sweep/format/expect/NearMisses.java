package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.text.EditDistance;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Signs;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.sweep.config.CommentKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds comments that were meant as expectations: with a slip or two corrected, a pattern would
 * match them.
 */
final class NearMisses {
  /**
   * What is not plain text in a pattern: escapes, classes, operators, and a character that is
   * optional.
   */
  private static final Pattern OPERATOR =
      Pattern.compile(
          "\\\\.[*?+]?|\\[[^]]*][*?+]?|\\(\\?(?:P?<\\w+>|[a-z]*:?)|.(?:[*?]|\\{[\\d,]+})|[.^$|()+*?]");

  private static final Pattern BLANKS = Pattern.compile("[ \\t]+");
  private static final int LONGEST_LINE = 1000;

  /** A stretch of plain text in a pattern, such as "expect:". */
  private record Keyword(UserPattern pattern, String text) {
    int slips() {
      return text.length() < 7 ? 1 : 2;
    }

    /** So many slips leave one of one more pieces whole. */
    Stream<String> pieces() {
      int count = slips() + 1;
      return IntStream.range(0, count)
          .mapToObj(
              i -> text.substring(i * text.length() / count, (i + 1) * text.length() / count));
    }
  }

  private final List<UserPattern> patterns;
  private final List<Keyword> keywords = new ArrayList<>();
  private final Signs pieces;

  NearMisses(List<CommentKind> kinds) {
    patterns = kinds.stream().map(CommentKind::pattern).toList();
    for (UserPattern pattern : patterns) {
      OPERATOR
          .splitAsStream(pattern.toString())
          .filter(text -> text.chars().filter(Character::isLetter).count() >= 3)
          .forEach(text -> keywords.add(new Keyword(pattern, text)));
    }
    pieces = Signs.inAnyCase(keywords.stream().flatMap(Keyword::pieces).toList());
  }

  Stream<Lines.Numbered> in(String text) {
    return Lines.holding(text, pieces).stream()
        .filter(line -> line.text().length() <= LONGEST_LINE && isOne(line.text()));
  }

  private boolean isOne(String line) {
    if (patterns.stream().anyMatch(pattern -> pattern.isFoundIn(line))) {
      return false;
    }
    String even = BLANKS.matcher(line).replaceAll(" ");
    int[] typed = even.chars().map(Character::toLowerCase).toArray();
    return keywords.stream().anyMatch(keyword -> matchesOnceCorrected(even, typed, keyword));
  }

  /** Which characters a stretch has, roughly. */
  private static long lettersOf(int[] text, int from, int to) {
    long letters = 0;
    for (int i = from; i < Math.min(to, text.length); i++) {
      letters |= 1L << text[i];
    }
    return letters;
  }

  private static boolean matchesOnceCorrected(String line, int[] typed, Keyword keyword) {
    int[] wanted = keyword.text().chars().map(Character::toLowerCase).toArray();
    long letters = lettersOf(wanted, 0, wanted.length);
    if (Long.bitCount(letters & ~lettersOf(typed, 0, typed.length)) > keyword.slips()) {
      return false;
    }
    for (int start = 0; start < typed.length; start++) {
      if (Long.bitCount(letters & ~lettersOf(typed, start, start + wanted.length + keyword.slips()))
          > keyword.slips()) {
        continue;
      }
      for (int end = start + wanted.length - keyword.slips();
          end <= Math.min(typed.length, start + wanted.length + keyword.slips());
          end++) {
        String next = line.substring(end, Math.min(line.length(), end + 1));
        boolean isCall = (line.substring(start, end) + next).contains("(");
        boolean splitsWord =
            !next.isEmpty()
                && Character.isLetter(next.charAt(0))
                && Character.isLetter(line.charAt(end - 1));
        if (!isCall
            && !splitsWord
            && EditDistance.between(wanted, Arrays.copyOfRange(typed, start, end))
                <= keyword.slips()
            && keyword
                .pattern()
                .isFoundIn(line.substring(0, start) + keyword.text() + line.substring(end))) {
          return true;
        }
      }
    }
    return false;
  }
}

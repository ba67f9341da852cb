package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.text.EditDistance;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.sweep.config.CommentKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

  private static final int LONGEST_LINE = 1000;

  /** A stretch of plain text in a pattern, such as "expect:". */
  private record Keyword(UserPattern pattern, String text) {
    int slips() {
      return text.length() < 7 ? 1 : 2;
    }
  }

  private final List<UserPattern> patterns;
  private final List<Keyword> keywords = new ArrayList<>();

  NearMisses(List<CommentKind> kinds) {
    patterns = kinds.stream().map(CommentKind::pattern).toList();
    for (UserPattern pattern : patterns) {
      OPERATOR
          .splitAsStream(pattern.toString())
          .filter(text -> text.chars().filter(Character::isLetter).count() >= 3)
          .forEach(text -> keywords.add(new Keyword(pattern, text)));
    }
  }

  boolean isOne(String line) {
    String lower = line.toLowerCase(Locale.ROOT);
    List<Keyword> likely =
        line.length() > LONGEST_LINE
            ? List.of()
            : keywords.stream().filter(keyword -> holdsPartOf(lower, keyword)).toList();
    return !likely.isEmpty()
        && patterns.stream().noneMatch(pattern -> pattern.isFoundIn(line))
        && likely.stream()
            .anyMatch(keyword -> matchesOnceCorrected(line.replaceAll("[ \\t]+", " "), keyword));
  }

  /** So many slips leave one of one more pieces whole. */
  private static boolean holdsPartOf(String lowerLine, Keyword keyword) {
    String text = keyword.text().toLowerCase(Locale.ROOT);
    int pieces = keyword.slips() + 1;
    return IntStream.range(0, pieces)
        .anyMatch(
            i ->
                lowerLine.contains(
                    text.substring(i * text.length() / pieces, (i + 1) * text.length() / pieces)));
  }

  private static boolean matchesOnceCorrected(String line, Keyword keyword) {
    int[] wanted = keyword.text().chars().map(Character::toLowerCase).toArray();
    int[] typed = line.chars().map(Character::toLowerCase).toArray();
    for (int start = 0; start < typed.length; start++) {
      for (int end = start + wanted.length - keyword.slips();
          end <= Math.min(typed.length, start + wanted.length + keyword.slips());
          end++) {
        String next = line.substring(end, Math.min(line.length(), end + 1));
        boolean isCall = (line.substring(start, end) + next).contains("(");
        boolean splitsWord = next.matches("\\p{L}") && Character.isLetter(line.charAt(end - 1));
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

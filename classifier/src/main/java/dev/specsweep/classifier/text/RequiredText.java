package dev.specsweep.classifier.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds plain text that each match of a pattern in RE2's syntax holds. */
final class RequiredText {
  /** What changes how the rest is read: quoting, ignoring case, and flags after the start. */
  private static final Pattern UNCLEAR =
      Pattern.compile("(?s)\\\\Q|\\(\\?[a-zA-Z-]*i|.\\(\\?[a-zA-Z-]*\\)");

  /** An atom, which is a plain character in the first group, and its repeat in the second. */
  private static final Pattern ATOM =
      Pattern.compile(
          "(?s)(?:(\\\\\\p{Punct}|[^\\\\.^$()|\\[\\]{}*+?])"
              + "|\\\\[pPx]\\{[^}]*}|\\\\[pP].|\\\\x..|\\\\\\d+|\\\\."
              + "|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|.)([*+?]|\\{\\d+,?\\d*})?");

  private RequiredText() {}

  /** The longest stretch outside all groups; empty if there is none, or an alternative to it. */
  static String of(String pattern) {
    String longest = "";
    StringBuilder stretch = new StringBuilder();
    int depth = 0;
    for (Matcher atom = ATOM.matcher(UNCLEAR.matcher(pattern).find() ? "" : pattern);
        atom.find(); ) {
      char first = pattern.charAt(atom.start());
      depth += first == '(' ? 1 : first == ')' ? -1 : 0;
      if (depth == 0 && first == '|') {
        return "";
      }
      if (depth == 0 && atom.group(1) != null && atom.group(2) == null) {
        stretch.append(atom.group(1).substring(first == '\\' ? 1 : 0));
        longest = stretch.length() > longest.length() ? stretch.toString() : longest;
      } else {
        stretch.setLength(0);
      }
    }
    return longest;
  }
}

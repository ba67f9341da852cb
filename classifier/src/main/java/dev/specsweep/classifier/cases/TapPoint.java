package dev.specsweep.classifier.cases;

import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A test point of TAP, as in {@code not ok 3 - adds # TODO later}.
 *
 * @param excuse the reason of its SKIP or TODO, if it has either
 * @param todo whether that is a TODO
 */
record TapPoint(
    boolean ok, OptionalInt id, String description, Optional<String> excuse, boolean todo) {
  private static final Pattern FORM =
      Pattern.compile(
          "(not )?ok(?:[ \\t]++(\\d++)(?=[ \\t]|$))?(?:[ \\t]++-(?=[ \\t]|$))?([ \\t].*+)?",
          Pattern.DOTALL);
  private static final Pattern DIRECTIVE =
      Pattern.compile("#[ \\t]*+(?i:skip|(todo)\\b)\\S*+\\s*+(.*+)", Pattern.DOTALL);

  static Optional<TapPoint> parse(String line) {
    Matcher form = FORM.matcher(line);
    if (!form.matches()) {
      return Optional.empty();
    }
    String rest = Objects.requireNonNullElse(form.group(3), "");
    int hash = delimiter(rest);
    Matcher directive = DIRECTIVE.matcher(hash < 0 ? "" : rest.substring(hash));
    boolean ok = form.group(1) == null;
    boolean directed = directive.matches();
    boolean todo = directed && directive.group(1) != null;
    // As in prove, a SKIP excuses no failure: node writes one for a test that skips and then
    // throws.
    boolean excused = todo || (directed && ok);
    return Optional.of(
        new TapPoint(
            ok,
            form.group(2) == null ? OptionalInt.empty() : OptionalInt.of(number(form.group(2))),
            unescape(directed ? rest.substring(0, hash) : rest),
            excused ? Optional.of(unescape(directive.group(2))) : Optional.empty(),
            todo));
  }

  /** This point, which the plan lists as to do. Perl's Test adds a comment to one that passes. */
  TapPoint plannedAsTodo() {
    return new TapPoint(
        ok, id, description.startsWith("#") ? "" : description, Optional.of(""), true);
  }

  /** This point, without the brace that opens the subtest after it. */
  TapPoint withoutBrace() {
    return new TapPoint(
        ok, id, description.substring(0, description.length() - 1).strip(), excuse, todo);
  }

  /** A number that is too large for any plan stays so. */
  static int number(String digits) {
    return digits.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(digits);
  }

  /**
   * The first # that is not escaped, and follows a blank or an escaped backslash. One in a URL
   * follows neither.
   */
  private static int delimiter(String text) {
    for (int i = 1; i < text.length(); i++) {
      if (text.charAt(i) == '\\') {
        i++;
      } else if (text.charAt(i) == '#' && " \t\\".indexOf(text.charAt(i - 1)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  static String unescape(String text) {
    return (text.indexOf('\\') < 0 ? text : text.replaceAll("\\\\([\\\\#])", "$1")).strip();
  }
}

package dev.specsweep.sweep.command.hunt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a program, as nearly any language would cut it.
 *
 * @param space the blanks before it
 */
record Token(Kind kind, String space, String text) {
  /** A mark is a bracket, a separator, the end of a line, or anything else. */
  enum Kind {
    STRING,
    NUMBER,
    WORD,
    OPERATOR,
    MARK
  }

  private static final Pattern NEXT =
      Pattern.compile(
          "(?s)([ \\t]*+)(?:(\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+')"
              + "|(\\d\\w*+(?:\\.\\d\\w*+)?(?:(?<=[eE])[-+]\\d++)?)"
              + "|([\\p{L}_$][\\p{L}\\p{N}_$]*+)"
              + "|(\\+\\+|--|[-+*/%<>=!&|^~?][*/<>=&|?]{0,3}+)"
              + "|(.|(?<=[ \\t])\\z))");

  /** A number of ten digits or more may not fit 32 bits, and so has a form of its own. */
  private static final Pattern DIGITS = Pattern.compile("\\d{1,9}");

  private static final List<Kind> KINDS = List.of(Kind.values());

  static List<Token> in(String program) {
    List<Token> tokens = new ArrayList<>();
    for (Matcher next = NEXT.matcher(program); next.find() && !next.group().isEmpty(); ) {
      int kind = 0;
      while (next.start(kind + 2) < 0) {
        kind++;
      }
      tokens.add(new Token(KINDS.get(kind), next.group(1), next.group(kind + 2)));
    }
    return tokens;
  }

  static String join(List<Token> tokens) {
    StringBuilder program = new StringBuilder();
    tokens.forEach(token -> program.append(token.space).append(token.text));
    return program.toString();
  }

  Token with(String other) {
    return new Token(kind, space, other);
  }

  /** By how much it deepens the brackets. */
  int nesting() {
    return switch (text) {
      case "(", "[", "{" -> 1;
      case ")", "]", "}" -> -1;
      default -> 0;
    };
  }

  /** Its text, or of a literal only the form, such as {@code 0.0} for any fraction. */
  String form() {
    return switch (kind) {
      case STRING -> "\"\"";
      case NUMBER -> text.startsWith("0x") ? "0x" : DIGITS.matcher(text).replaceAll("0");
      default -> text;
    };
  }
}

package dev.specsweep.sweep.text;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Words as a POSIX shell reads them. */
public final class ShellWords {
  private ShellWords() {}

  /**
   * A command line that does what an invocation does, though without bounds.
   *
   * @param passed the caller's variables, which are named and not spelt out, as they may be secret
   */
  public static String command(Invocation invocation, Map<String, String> passed) {
    BinaryOperator<String> assignment =
        (name, value) ->
            value.equals(passed.get(name)) && name.matches("[A-Za-z_]\\w*")
                ? name + "=\"$" + name + "\""
                : quote(name + "=" + value);
    // env would look a bare name up on the run's PATH.
    StringBuilder line =
        new StringBuilder("(cd " + quote(invocation.folder()) + " && ")
            .append(env(invocation.environment(), assignment, invocation.program()))
            .append(quote(invocation.program()));
    invocation.arguments().stream().skip(1).forEach(word -> line.append(' ').append(quote(word)));
    return line.append(" < ")
        .append(quote(invocation.input()))
        .append(invocation.merged() ? " 2>&1)" : ")")
        .toString();
  }

  /**
   * What goes before a program, to start it with these variables alone.
   *
   * @param assignment spells a name and its value as one word
   */
  public static String env(
      Map<String, String> variables, BinaryOperator<String> assignment, String program) {
    StringBuilder line = new StringBuilder("env -i ");
    StringBuilder exports = new StringBuilder();
    StringBuilder again = new StringBuilder();
    variables.forEach(
        (name, value) -> {
          String word = assignment.apply(name, value) + " ";
          line.append(word);
          if (isForDyld(name)) {
            exports.append("export \"$1\"; shift; ");
            again.append(word);
          }
        });
    // env would take a path with "=" for a variable. A shell does not, but on macOS it loses some.
    return line
        + (program.contains("=") ? "/bin/sh -c '" + exports + "exec \"$@\"' - " + again : "");
  }

  /** Whether a variable is for macOS's loader, which removes it when a system program starts. */
  public static boolean isForDyld(String name) {
    return name.matches("DYLD_\\w*");
  }

  /** Splits an option's value. A fault begins with the flag. */
  public static List<String> split(String flag, String text) {
    try {
      return split(text);
    } catch (IllegalArgumentException e) {
      throw new Fault(flag + ": " + e.getMessage(), e);
    }
  }

  /**
   * Splits a text as a shell would, but expands nothing.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote == 0 && Character.isWhitespace(c)) {
        Optional.ofNullable(word).map(StringBuilder::toString).ifPresent(words::add);
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (quote == 0 && "|&;<>".indexOf(c) >= 0) {
        throw new IllegalArgumentException(
            "no shell runs the command, so " + c + " has no meaning; quote it, or use sh -c");
      } else if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
        quote = quote == 0 ? c : 0;
      } else if (c == '\\'
          && i + 1 < text.length()
          && (quote == 0 || (quote == '"' && "\"\\$`".indexOf(text.charAt(i + 1)) >= 0))) {
        word.append(text.charAt(++i));
      } else {
        word.append(c);
      }
    }
    Optional.ofNullable(word).map(StringBuilder::toString).ifPresent(words::add);
    if (quote != 0 || words.isEmpty()) {
      throw new IllegalArgumentException(
          quote != 0 ? "a quote is not closed; close it" : "the command is empty; name a program");
    }
    return words;
  }

  /** Quotes a word where it needs it. Control bytes take the {@code $'...'} form of POSIX 2024. */
  public static String quote(String word) {
    if (word.matches("[\\w@%+=:,./-]+")) {
      return word;
    }
    return Escapes.printable(word).equals(word)
        ? "'" + word.replace("'", "'\\''") + "'"
        : "$'" + Escapes.escape(word).replace("'", "\\'") + "'";
  }
}

package dev.specsweep.sweep.text;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Invocation;
import java.util.Map;

/** Words as a POSIX shell reads them. */
public final class ShellWords {
  private ShellWords() {}

  /**
   * A command line that does what an invocation does, though without bounds.
   *
   * @param passed the caller's variables, which are named and not spelt out, as they may be secret
   */
  public static String command(Invocation invocation, Map<String, String> passed) {
    StringBuilder line = new StringBuilder("(cd " + quote(invocation.folder()) + " && env -i");
    invocation
        .environment()
        .forEach(
            (name, value) -> {
              boolean named = value.equals(passed.get(name)) && name.matches("[A-Za-z_]\\w*");
              line.append(' ')
                  .append(named ? name + "=\"$" + name + "\"" : quote(name + "=" + value));
            });
    // env would look a bare name up on the run's PATH, and take a path with "=" for a variable.
    line.append(invocation.program().contains("=") ? " /bin/sh -c 'exec \"$@\"' - " : " ")
        .append(quote(invocation.program()));
    invocation.arguments().stream().skip(1).forEach(word -> line.append(' ').append(quote(word)));
    return line.append(" < ").append(quote(invocation.input())).append(')').toString();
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

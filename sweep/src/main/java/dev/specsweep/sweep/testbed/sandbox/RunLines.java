package dev.specsweep.sweep.testbed.sandbox;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.text.Resources;
import dev.specsweep.sweep.text.ShellWords;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a shell's input of a line that a spec gives as its command. */
public final class RunLines {
  /** The staged file by which bash passes on a crash from anywhere in a line. */
  public static final String PRELUDE = "prelude.bash";

  private RunLines() {}

  public static boolean isBash(CommandWords shell) {
    return shell.program().matches("(.*/)?bash");
  }

  public static byte[] prelude() {
    return Prelude.BYTES;
  }

  /** Read when it is first needed. */
  private static final class Prelude {
    static final byte[] BYTES = OsText.encode(Resources.text(RunLines.class, PRELUDE));
  }

  /** Output less bash's last words on a command that died, which differ between its versions. */
  static String withoutDeathNotice(String text) {
    return text.replaceFirst("(?s)(?:/[\\w/.-]*)?bash: line \\d+: +\\d+ .*", "");
  }

  /**
   * Replaces the substitutions, and then the placeholders. Each value of those stays one word,
   * whatever quotes are open.
   *
   * @param values those of the placeholders. That of the arguments is quoted already
   */
  static String expand(
      String given, Map<String, String> substitutions, Map<String, String> values) {
    String line = substitute(given, substitutions);
    StringBuilder out = new StringBuilder();
    Deque<Character> open = new ArrayDeque<>(List.of('('));
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      char quote = open.element();
      String name =
          c == '{' && !line.startsWith("$", i - 1)
              ? line.substring(i, Math.max(i, line.indexOf('}', i) + 1))
              : "";
      String value = values.get(name);
      if (value != null) {
        String word =
            name.equals(Placeholders.ARGS) || value.isEmpty() ? value : ShellWords.quote(value);
        out.append(quote == '(' || word.equals(value) ? word : quote + word + quote);
        i += name.length() - 1;
        continue;
      }
      out.append(c);
      if (c == '\\' && quote != '\'' && i + 1 < line.length()) {
        out.append(line.charAt(++i));
      } else if (c == (quote == '(' ? ')' : quote) && open.size() > 1) {
        open.pop();
      } else if (quote == '('
          ? "'\"(".indexOf(c) >= 0
          : quote == '"' && line.startsWith("$(", i - 1)) {
        open.push(c);
      }
    }
    return out.toString();
  }

  /** The longest name counts. One that begins with a letter must be a whole word. */
  private static String substitute(String line, Map<String, String> substitutions) {
    String names =
        substitutions.keySet().stream()
            .sorted(Comparator.comparing(String::length).reversed())
            .map(
                name ->
                    Character.isLetter(name.charAt(0))
                        ? "(?<![\\w./-])" + Pattern.quote(name) + "(?![\\w./-])"
                        : Pattern.quote(name))
            .collect(joining("|"));
    return names.isEmpty()
        ? line
        : Pattern.compile(names)
            .matcher(line)
            .replaceAll(name -> Matcher.quoteReplacement(substitutions.get(name.group())));
  }
}

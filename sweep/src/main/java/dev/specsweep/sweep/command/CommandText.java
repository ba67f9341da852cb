package dev.specsweep.sweep.command;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.config.Placeholders;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Splits a command that was typed as one argument, as a shell would, but expands nothing. */
public final class CommandText {
  private CommandText() {}

  public static List<String> split(String flag, String text) {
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
        throw new Fault(
            flag
                + ": no shell runs the command, so "
                + c
                + " has no meaning; quote it, or use sh -c");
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
      throw new Fault(
          flag
              + (quote != 0
                  ? ": a quote is not closed; close it"
                  : ": the command is empty; name a program"));
    }
    return words;
  }

  /** Whether the script of a {@code sh -c} has {spec} outside of quotes. */
  public static boolean hasBareSpecInScript(List<String> words) {
    return IntStream.range(2, words.size())
        .anyMatch(
            i ->
                words.get(i - 1).matches("-[a-z]*c")
                    && words.subList(0, i).stream()
                        .anyMatch(word -> word.matches("(.*/)?(ba|da|z|k|a)?sh"))
                    && words
                        .get(i)
                        .replaceAll("'[^']*'|\"[^\"]*\"", "")
                        .contains(Placeholders.SPEC));
  }
}

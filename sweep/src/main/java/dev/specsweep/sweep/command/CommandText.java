package dev.specsweep.sweep.command;

import dev.specsweep.sweep.config.Placeholders;
import java.util.List;
import java.util.stream.IntStream;

/** Looks for mistakes in a command that was typed as one argument. */
public final class CommandText {
  private CommandText() {}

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

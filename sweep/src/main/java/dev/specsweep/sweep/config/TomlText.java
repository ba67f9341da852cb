package dev.specsweep.sweep.config;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import java.util.List;
import java.util.Locale;

/** Values as TOML spells them, for configs and parts of configs that commands write. */
public final class TomlText {
  private TomlText() {}

  public static String string(String text) {
    StringBuilder out = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              String character = Character.toString(c);
              if (c == '"' || c == '\\') {
                out.append('\\').append(character);
              } else if (c == '\t' || !Escapes.printable(character).equals(character)) {
                out.append(String.format(Locale.ROOT, "\\u%04X", c));
              } else {
                out.append(character);
              }
            });
    return out.append('"').toString();
  }

  public static String list(List<String> texts) {
    return texts.stream().map(TomlText::string).collect(joining(", ", "[", "]"));
  }
}

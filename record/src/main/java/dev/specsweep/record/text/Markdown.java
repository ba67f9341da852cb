package dev.specsweep.record.text;

import dev.specsweep.classifier.text.Escapes;
import java.util.List;

/** Markdown in which a spec's text stays text. */
public final class Markdown {
  private Markdown() {}

  /** Any text as the content of a table cell or a paragraph. */
  public static String text(String raw) {
    String text = Escapes.escape(raw);
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean inWord =
          i > 0
              && i + 1 < text.length()
              && isPlain(text.charAt(i - 1))
              && isPlain(text.charAt(i + 1));
      switch (c) {
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '&' -> out.append("&amp;");
        case '\\', '`', '*', '[', ']', '|', '~', '$', '#' -> out.append('\\').append(c);
        case '_' -> out.append(inWord ? "_" : "\\_");
        default -> out.append(c);
      }
    }
    return out.toString();
  }

  private static boolean isPlain(char c) {
    return c < 0x80 && Character.isLetterOrDigit(c);
  }

  /** One line of a table, from cells that are Markdown already. */
  public static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}

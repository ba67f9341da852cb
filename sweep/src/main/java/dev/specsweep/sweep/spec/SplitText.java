package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.text.UserPattern;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Cuts a file into cases at the lines that a pattern matches. */
public final class SplitText {
  private SplitText() {}

  /**
   * Hands over each case with its name, which is the pattern's first group. The text before the
   * first case begins each.
   */
  public static void cut(String text, UserPattern at, BiConsumer<String, SplitCase> each) {
    String preamble = "";
    int preambleLines = 0;
    String name = null;
    int start = 0;
    int startLine = 0;
    int number = 1;
    for (int offset = 0; offset <= text.length(); number++) {
      int end = text.indexOf('\n', offset) < 0 ? text.length() : text.indexOf('\n', offset);
      boolean atEnd = offset == text.length();
      int from = offset == 0 && text.startsWith("\ufeff") ? 1 : offset;
      Optional<UserPattern.Match> mark =
          atEnd
              ? Optional.empty()
              : at.first(
                  text.substring(from, end > from && text.charAt(end - 1) == '\r' ? end - 1 : end));
      if (name != null && (atEnd || mark.isPresent())) {
        each.accept(
            name, SplitCase.of(preamble + text.substring(start, offset), startLine, preambleLines));
      }
      if (mark.isPresent()) {
        if (name == null) {
          preamble = text.substring(0, offset);
          preambleLines = number - 1;
        }
        name = mark.get().groups().stream().findFirst().orElse("");
        start = offset;
        startLine = number;
      }
      offset = atEnd ? offset + 1 : Math.min(text.length(), end + 1);
    }
  }
}

package dev.specsweep.classifier.text;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits text at line feeds only. {@code String.lines} splits at a lone carriage return too. */
public final class Lines {
  private Lines() {}

  /** The lines, lazily, each without its LF or CRLF. */
  public static Stream<String> of(String text) {
    return IntStream.iterate(0, start -> start < text.length(), start -> end(text, start) + 1)
        .mapToObj(
            start -> {
              int end = end(text, start);
              return text.substring(
                  start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
            });
  }

  private static int end(String text, int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end;
  }

  /** The number of lines, of which the last need not end. */
  public static long count(String text) {
    long count = text.isEmpty() || text.endsWith("\n") ? 0 : 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      count++;
    }
    return count;
  }
}

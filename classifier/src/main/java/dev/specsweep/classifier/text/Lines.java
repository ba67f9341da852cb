package dev.specsweep.classifier.text;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits text at line feeds only. {@code String.lines} splits at a lone carriage return too. */
public final class Lines {
  private Lines() {}

  /** The lines, lazily, each without its LF or CRLF. */
  public static Stream<String> of(String text) {
    return IntStream.iterate(0, start -> start < text.length(), start -> end(text, start) + 1)
        .mapToObj(start -> at(text, start));
  }

  /** The rest of a line, from an offset on. */
  public static String at(String text, int start) {
    int end = end(text, start);
    return text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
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

  /** The lines that are not blank, each made when it is asked for. */
  public static List<String> nonBlank(String text) {
    int[] starts =
        IntStream.iterate(0, start -> start < text.length(), start -> end(text, start) + 1)
            .filter(start -> !at(text, start).isBlank())
            .toArray();
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        return at(text, starts[index]);
      }

      @Override
      public int size() {
        return starts.length;
      }
    };
  }

  /** The offset of the line that lies so many before the first in which two texts differ. */
  public static int beforeDifference(String a, String b, int context) {
    int same = 0;
    while (same < Math.min(a.length(), b.length()) && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    int start = a.lastIndexOf('\n', same - 1) + 1;
    for (int i = 0; i < context && start > 0; i++) {
      start = a.lastIndexOf('\n', start - 2) + 1;
    }
    return start;
  }

  /** A line, and its number from 1. */
  public record Numbered(int number, String text) {}

  /** The lines that hold any of some signs. */
  public static List<Numbered> holding(String text, Signs signs) {
    List<Numbered> lines = new ArrayList<>();
    int start = 0;
    int number = 1;
    for (int at;
        (at = signs.indexIn(text, start)) >= 0 && start < text.length();
        start = end(text, start) + 1) {
      for (int end; (end = end(text, start)) < at; start = end + 1) {
        number++;
      }
      lines.add(new Numbered(number++, at(text, start)));
    }
    return lines;
  }
}

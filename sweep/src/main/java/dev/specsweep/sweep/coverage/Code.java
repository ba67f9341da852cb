package dev.specsweep.sweep.coverage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The lines of a source file that are neither blank nor only a comment. It knows a language only by
 * whether that is written like C.
 */
final class Code {
  private static final Pattern LIKE_C =
      Pattern.compile(
          "(?is).*\\.(c|h|cc|hh|[ch]pp|[ch]xx|inc|m|mm|rs|go|java|kt|cs|d|zig|swift|[cm]?[jt]s)");
  private static final Pattern HASH_COMMENTS = Pattern.compile("(?is).*\\.(sh|bash|py|rb|pl|pm)");

  /** A line, by its number in the file. Its text has no white space at either end. */
  record Line(int number, int indent, String text) {
    /** What must be equal in two lines that do the same. */
    String spelling() {
      return indent + " " + text;
    }
  }

  final boolean likeC;
  final List<Line> lines = new ArrayList<>();

  Code(String name, String text) {
    likeC = LIKE_C.matcher(name).matches();
    boolean hashComments = HASH_COMMENTS.matcher(name).matches();
    boolean inComment = false;
    int number = 0;
    for (String whole : text.split("\n", -1)) {
      number++;
      String line = whole.strip();
      boolean isComment;
      if (inComment || (likeC && line.startsWith("/*"))) {
        int end = line.indexOf("*/", inComment ? 0 : 2);
        isComment = end < 0 || end + 2 == line.length();
        inComment = end < 0;
      } else if (likeC) {
        isComment =
            line.isEmpty()
                || (line.startsWith("//") && !line.startsWith("//go:") && !line.endsWith("\\"));
      } else {
        // In a file of another kind, even a blank line may mean something.
        isComment =
            hashComments && (line.isEmpty() || (line.startsWith("#") && !line.startsWith("#!")));
      }
      if (!isComment) {
        lines.add(new Line(number, indentOf(whole), line));
      }
    }
  }

  private static int indentOf(String line) {
    int width = 0;
    for (int i = 0; i < line.length() && (line.charAt(i) == ' ' || line.charAt(i) == '\t'); i++) {
      width += line.charAt(i) == ' ' ? 1 : 8;
    }
    return width;
  }

  /** The place among these lines of the first that has at least some number. */
  int indexOf(int number) {
    int at =
        Collections.binarySearch(
            lines, new Line(number, 0, ""), Comparator.comparingInt(Line::number));
    return at < 0 ? ~at : at;
  }

  /** The number of a function's last line. Not every tool tells it, so it goes by indentation. */
  int endOf(int first) {
    int start = indexOf(first);
    int last = first;
    for (int i = start + 1; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line.indent() <= lines.get(start).indent()) {
        if (line.text().startsWith("}")) {
          return line.number();
        }
        if (!likeC || !line.text().matches("[{)#].*|where\\b.*|\\w+:")) {
          break;
        }
      }
      last = line.number();
    }
    return last;
  }
}

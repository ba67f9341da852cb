package dev.specsweep.sweep.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.sweep.command.Bless;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Unified diffs and excerpts of output, safe to print. */
public final class DiffText {
  private static final int CONTEXT = 3;
  private static final int SIDECAR_LINES = 60;

  /** How many lines, from the first difference on, are compared. The time grows with its square. */
  private static final int WINDOW = 2000;

  private static final int LONGEST_LINE = 2000;
  private static final String NO_NEWLINE = "\n\\ No newline at end of file";
  private static final Pattern HUNK = Pattern.compile("@@ -(\\d+)(,\\d+) \\+(\\d+)(,\\d+) @@");

  private DiffText() {}

  /** The lines of a unified diff; none if the texts are equal. */
  public static List<String> unified(
      String oldName, String oldText, String newName, String newText) {
    if (oldText.equals(newText)) {
      return List.of();
    }
    int from = Lines.beforeDifference(oldText, newText, CONTEXT);
    long start = Lines.count(oldText.substring(0, from));
    List<String> a = window(oldText, from);
    List<String> b = window(newText, from);
    List<String> diff = new ArrayList<>();
    for (String line :
        UnifiedDiffUtils.generateUnifiedDiff(oldName, newName, a, DiffUtils.diff(a, b), CONTEXT)) {
      Matcher hunk = HUNK.matcher(line);
      if (hunk.matches()) {
        diff.add(
            "@@ -"
                + (start + Integer.parseInt(hunk.group(1)))
                + hunk.group(2)
                + " +"
                + (start + Integer.parseInt(hunk.group(3)))
                + hunk.group(4)
                + " @@");
      } else {
        Arrays.stream(line.split("\n", -1)).map(DiffText::safe).forEach(diff::add);
      }
    }
    if (Math.max(Lines.count(oldText), Lines.count(newText)) > start + WINDOW) {
      diff.add("... the lines after " + (start + WINDOW) + " are not compared here");
    }
    return diff;
  }

  private static List<String> window(String text, int from) {
    List<String> lines = new ArrayList<>();
    for (int at = from; at < text.length() && lines.size() < WINDOW; ) {
      int end = text.indexOf('\n', at);
      lines.add(end < 0 ? text.substring(at) + NO_NEWLINE : text.substring(at, end));
      at = end < 0 ? text.length() : end + 1;
    }
    return lines;
  }

  private static String safe(String line) {
    return Escapes.printable(Escapes.clip(line, LONGEST_LINE));
  }

  /** Prints a diff's lines, up to a number of them. */
  public static void print(Terminal terminal, List<String> diff, String indent, int most) {
    for (String line : diff.subList(0, Math.min(most, diff.size()))) {
      Terminal.Ink ink =
          line.startsWith("+")
              ? Terminal.Ink.GREEN
              : line.startsWith("-") ? Terminal.Ink.RED : Terminal.Ink.DIM;
      terminal.say(indent + (line.startsWith(" ") ? line : terminal.paint(ink, line)));
    }
    more(terminal, indent, diff.size() - most);
  }

  /** Prints a change to a sidecar. */
  public static void print(Terminal terminal, Bless.Edit edit) {
    String name = Escapes.escape(edit.name());
    terminal.say(
        terminal.paint(
            Terminal.Ink.BOLD,
            (edit.before().isEmpty()
                    ? "new          "
                    : edit.after().isEmpty() ? "removed      " : "replaced     ")
                + name));
    print(
        terminal,
        unified(name, edit.before().orElse(""), name, edit.after().orElse("")).stream()
            .skip(2)
            .toList(),
        "  ",
        SIDECAR_LINES);
  }

  /** Prints the first lines of some output under a title, unless there are none. */
  public static void excerpt(
      Terminal terminal, String indent, String title, String text, int most) {
    if (!text.isEmpty()) {
      terminal.say(indent + terminal.paint(Terminal.Ink.DIM, title + ":"));
      Lines.of(text).limit(most).forEach(line -> terminal.say(indent + "  | " + safe(line)));
      more(terminal, indent + "  ", Lines.of(text).count() - most);
    }
  }

  private static void more(Terminal terminal, String indent, long lines) {
    if (lines > 0) {
      terminal.say(indent + terminal.paint(Terminal.Ink.DIM, "... and " + lines + " more"));
    }
  }
}

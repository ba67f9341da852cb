package dev.specsweep.sweep.report.html;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sets the lines of an output beside the wanted ones. They are paired first, and then cut. */
final class PairedLines {
  static final int MOST_PAIRS = 60;
  static final int LONGEST_LINE = 300;

  /** How many lines, from the first difference on, are compared. The time grows with its square. */
  private static final int WINDOW = 1000;

  private static final int CONTEXT = 3;

  /** How much of a long line stands before its difference. */
  private static final int LEAD = 60;

  private final List<String> wanted;
  private final List<String> got;
  private final int first;
  private final UnaryOperator<String> hide;
  private final List<PageData.Pair> pairs = new ArrayList<>();

  private PairedLines(
      List<String> wanted, List<String> got, int first, UnaryOperator<String> hide) {
    this.wanted = wanted;
    this.got = got;
    this.first = first;
    this.hide = hide;
  }

  /**
   * The differences of two texts, with a few lines around each.
   *
   * @param first the number of their first line
   * @param hide masks a line
   */
  static PageData.Diff of(
      String title, String wanted, String got, int first, UnaryOperator<String> hide) {
    int from = Lines.beforeDifference(wanted, got, CONTEXT);
    PairedLines lines =
        new PairedLines(
            window(wanted, from),
            window(got, from),
            first + (int) Lines.count(wanted.substring(0, from)),
            hide);
    boolean cut = !lines.pair() || Math.max(lines.wanted.size(), lines.got.size()) == WINDOW;
    return new PageData.Diff(title, lines.pairs, cut);
  }

  /** Each line keeps its line feed, so that a last one without it differs. */
  private static List<String> window(String text, int from) {
    List<String> lines = new ArrayList<>();
    for (int at = from; at < text.length() && lines.size() < WINDOW; ) {
      int end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
      lines.add(text.substring(at, end));
      at = end;
    }
    return lines;
  }

  /** False if not all differences had room. */
  private boolean pair() {
    List<AbstractDelta<String>> deltas = DiffUtils.diff(wanted, got, true).getDeltas();
    for (int d = 0; d < deltas.size(); d++) {
      AbstractDelta<String> delta = deltas.get(d);
      boolean same = delta.getType() == DeltaType.EQUAL;
      int length = Math.max(delta.getSource().size(), delta.getTarget().size());
      for (int i = 0; i < length; i++) {
        if (!same || (d > 0 && i < CONTEXT) || (d + 1 < deltas.size() && i >= length - CONTEXT)) {
          if (pairs.size() == MOST_PAIRS) {
            return same && d + 1 == deltas.size();
          }
          add(
              i < delta.getSource().size() ? delta.getSource().getPosition() + i : -1,
              i < delta.getTarget().size() ? delta.getTarget().getPosition() + i : -1,
              same);
        }
      }
    }
    return true;
  }

  private void add(int inWanted, int inGot, boolean same) {
    String want = inWanted < 0 ? "" : hide.apply(withoutEnd(wanted.get(inWanted)));
    String have = inGot < 0 ? "" : same ? want : hide.apply(withoutEnd(got.get(inGot)));
    int differsAt = same ? 0 : Arrays.mismatch(want.toCharArray(), have.toCharArray());
    int from =
        Math.max(want.length(), have.length()) <= LONGEST_LINE / 2
            ? 0
            : Math.max(0, (differsAt < 0 ? want.length() : differsAt) - LEAD);
    pairs.add(
        new PageData.Pair(line(wanted, inWanted, want, from), line(got, inGot, have, from), same));
  }

  private static String withoutEnd(String line) {
    return line.endsWith("\n") ? line.substring(0, line.length() - 1) : line;
  }

  private PageData.@Nullable Line line(List<String> side, int index, String text, int from) {
    if (index < 0) {
      return null;
    }
    int start =
        from > 0 && Character.isSurrogatePair(text.charAt(from - 1), text.charAt(from))
            ? from - 1
            : from;
    return new PageData.Line(
        first + index,
        (start > 0 ? "..." : "") + shown(text.substring(start), LONGEST_LINE),
        side.get(index).endsWith("\n") ? null : true);
  }

  /** The start of a line, with what cannot be printed escaped. */
  static String shown(String line, int most) {
    return Escapes.printable(
        line.length() <= most
            ? line
            : line.substring(0, line.offsetByCodePoints(0, line.codePointCount(0, most))) + "...");
  }
}

package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.text.EditDistance;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.LookAlikes;
import dev.specsweep.classifier.text.Redactor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Says how two streams differ: how many lines do, and the first of them. */
final class Difference {

  /** Past this many pairs of lines, lines are compared by position. */
  private static final long MOST_PAIRS = 4_000_000;

  private static final int QUOTE_WIDTH = 92;
  private static final int CONTEXT = 48;

  private Difference() {}

  /**
   * The first two lines that differ, each with its line feed; a text that has ended gives an empty
   * one.
   */
  record FirstLines(String got, String want) {
    static FirstLines of(String got, String want) {
      int start = Lines.beforeDifference(got, want, 0);
      return new FirstLines(lineAt(got, start), lineAt(want, start));
    }
  }

  /** It escapes look-alikes, and always tells a missing line from an empty one. */
  static Reason describe(Channel channel, int count, FirstLines first, Redactor redactor) {
    String gotLine = first.got();
    String wantLine = first.want();
    String gotText = redactor.hideKnown(withoutNewline(gotLine));
    String wantText = redactor.hideKnown(withoutNewline(wantLine));

    // Patterns run on a stretch of a long line only, with a wide margin around what is shown.
    int from = Math.max(0, commonPrefix(gotText, wantText) - Redactor.REACH / 2);
    gotText = redactor.hideShapes(gotText.substring(from));
    wantText = redactor.hideShapes(wantText.substring(from));
    boolean sameText = gotText.equals(wantText);

    String plainGot = gotText;
    gotText = LookAlikes.escape(gotText, wantText);
    wantText = LookAlikes.escape(wantText, plainGot);
    int skip = sameText ? 0 : skip(gotText, wantText);
    UnaryOperator<String> end = line -> sameText || line.isEmpty() ? line : "\n";
    return new Reason.Output(
        channel,
        count,
        quote(gotText, skip, end.apply(gotLine)),
        quote(wantText, skip, end.apply(wantLine)));
  }

  /** How much of the common start to leave out, so that the difference itself shows. */
  private static int skip(String a, String b) {
    int common = commonPrefix(a, b);
    if (Math.max(Escapes.width(a), Escapes.width(b)) <= QUOTE_WIDTH) {
      return 0;
    }
    int skip = common;
    while (skip > 0 && Escapes.width(a.substring(skip, common)) < CONTEXT) {
      skip = a.offsetByCodePoints(skip, -1);
    }
    return skip;
  }

  /** Quotes a text. Where the texts are equal, the line's own end is what tells them apart. */
  private static Reason.Quote quote(String text, int skip, String line) {
    if (line.isEmpty()) {
      return Reason.Quote.NOTHING;
    }
    String shown = Escapes.clip((skip > 0 ? "..." : "") + text.substring(skip), QUOTE_WIDTH);
    return new Reason.Quote(
        shown, line.endsWith("\n") ? Reason.Quote.Form.LINE : Reason.Quote.Form.NO_NEWLINE);
  }

  private static String lineAt(String text, int start) {
    int end = text.indexOf('\n', start);
    return text.substring(start, end < 0 ? text.length() : end + 1);
  }

  private static String withoutNewline(String line) {
    return line.endsWith("\n") ? line.substring(0, line.length() - 1) : line;
  }

  private static int commonPrefix(String a, String b) {
    int common = 0;
    while (common < Math.min(a.length(), b.length()) && a.charAt(common) == b.charAt(common)) {
      common++;
    }
    return common > 0 && Character.isHighSurrogate(a.charAt(common - 1)) ? common - 1 : common;
  }

  /**
   * The fewest lines to change, add or remove. That number is a fact about the two texts, where the
   * size of a library's diff could change with the library, and move the record.
   */
  static int count(String wholeGot, String wholeWant) {
    int start = Lines.beforeDifference(wholeGot, wholeWant, 0);
    return editDistance(wholeGot.substring(start), wholeWant.substring(start));
  }

  private static int editDistance(String got, String want) {
    int tail = commonTail(got, want);
    String a = got.substring(0, got.length() - tail);
    String b = want.substring(0, want.length() - tail);
    long rows = Lines.count(a);
    long columns = Lines.count(b);
    if (rows == 0 || columns == 0) {
      return (int) (rows + columns);
    }
    if (rows * columns > MOST_PAIRS || Math.max(rows, columns) > 100_000) {
      return byPosition(a, b);
    }
    Map<String, Integer> ids = new HashMap<>();
    return EditDistance.between(lineIds(a, ids), lineIds(b, ids));
  }

  /** The length of the whole lines with which both texts end. */
  private static int commonTail(String a, String b) {
    int tail = 0;
    for (int n = 0; ; n++) {
      char x = n < a.length() ? a.charAt(a.length() - 1 - n) : '\n';
      char y = n < b.length() ? b.charAt(b.length() - 1 - n) : '\n';
      if (x == '\n' && y == '\n') {
        tail = n;
      }
      if (x != y || n == Math.min(a.length(), b.length())) {
        return tail;
      }
    }
  }

  private static int byPosition(String a, String b) {
    int count = 0;
    for (int i = 0, j = 0; i < a.length() || j < b.length(); ) {
      String x = lineAt(a, i);
      String y = lineAt(b, j);
      count += x.equals(y) ? 0 : 1;
      i += x.length();
      j += y.length();
    }
    return count;
  }

  private static int[] lineIds(String text, Map<String, Integer> ids) {
    IntStream.Builder numbers = IntStream.builder();
    for (int at = 0; at < text.length(); ) {
      String line = lineAt(text, at);
      numbers.add(ids.computeIfAbsent(line, unseen -> ids.size()));
      at += line.length();
    }
    return numbers.build().toArray();
  }
}

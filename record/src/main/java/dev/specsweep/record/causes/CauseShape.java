package dev.specsweep.record.causes;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cause with its values pooled, and the names that tell bugs apart kept. */
public final class CauseShape {
  static final Pattern WORD = Pattern.compile("(?<![<\\p{L}\\p{N}_])[\\p{L}_][\\p{L}\\p{N}_]*");

  private static final Pattern SPEC_PATH =
      Pattern.compile("\\{(?:suite|staged|tmp|home)}/[^\\s:'\"()]*(?::\\d+)*");
  private static final Pattern STRING =
      Pattern.compile("\"[^\"]*\"|«[^»]*»|(?<![\\p{L}\\p{N}])['`‘](`(?=')|[^'`’]*)['`’]");
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}_$@:][\\p{L}\\p{N}_$@:.#?!=-]*|\\p{Punct}{1,3}");

  /**
   * A line of the interpreter's own source, as in vm.c:88, names a bug, and is the one number that
   * stays.
   */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(\\.(?:c|cc|cpp|h|hpp|rs|go|zig|java|ml|hs):\\d+)|0x\\{address}|(?<![\\p{L}\\p{N}_$])(?:0x\\p{XDigit}+|-?\\d+(\\.\\d+)?(?:[eE][-+]?\\d+)?)");

  /**
   * How many of the words that both sides end in are kept. The first few may name what is tested.
   */
  private static final int SHARED_WORDS = 2;

  /** What the specs of many suites print when the interpreter lacks what they test. */
  static final String SKIP = "SKIP";

  private CauseShape() {}

  /** The shape of a cause, such as {@code stdout: got "no method 'foo' for <n>"}. */
  public static String of(Cause cause) {
    return step(cause) + shape(cause, true);
  }

  /** The shape of an interpreter's error line. */
  public static String ofError(String error) {
    return pool(withoutLine(error), false);
  }

  /** A coarser shape, which stays the same while a spec is cut down and its values change. */
  public static String kindOf(Cause cause) {
    return step(cause) + shape(cause, false);
  }

  /** The kind, less any message. */
  public static String outlineOf(Cause cause) {
    Reason reason = cause.reason();
    return step(cause)
        + (reason instanceof Reason.Aborted aborted
            ? aborted.how()
            : reason instanceof Reason.Status
                ? "exit"
                : reason instanceof Reason.Failed
                    ? "fails"
                    : shape(cause, false).replaceFirst("(?s)\".*", ""));
  }

  private static String step(Cause cause) {
    return cause.onAnyRunLine().step().isEmpty() ? "" : "step " + cause.step() + ": ";
  }

  private static String shape(Cause cause, boolean withValues) {
    if (cause.reason() instanceof Reason.Status status) {
      return status.error().isEmpty() ? "exit" : "exit: " + ofError(status.error());
    }
    if (cause.reason() instanceof Reason.SidecarForm form) {
      return form.channel().label() + ": differs from its sidecar only by " + form.difference();
    }
    if (cause.reason() instanceof Reason.Failed failed) {
      return pool(withoutReceiver(failed.message()), false);
    }
    if (!(cause.reason() instanceof Reason.Output output)) {
      return pool(
          cause.reason() instanceof Reason.Aborted
              ? withoutLine(Cause.of(cause.reason()).text())
              : Cause.of(cause.reason()).text(),
          false);
    }
    String stream = output.channel().label();
    String got = output.got().text();
    String want = output.want().text();
    boolean unended = output.got().form() == Reason.Quote.Form.NO_NEWLINE;
    if (unended != (output.want().form() == Reason.Quote.Form.NO_NEWLINE)) {
      return stream + ": the last newline is " + (unended ? "missing" : "not wanted");
    }
    if (isMessage(got, want)) {
      return stream
          + ": got \""
          + pool(got, false)
          + "\""; // What it displaced is beside the point.
    }
    if (!withValues) {
      return stream + ": got " + sortOf(got) + ", want " + sortOf(want);
    }
    int cut = sharedEnd(got, want);
    UnaryOperator<String> side =
        line ->
            "\"" + pool(line.substring(0, line.length() - cut), true) + (cut > 0 ? " ...\"" : "\"");
    return stream
        + ": got "
        + (output.got().equals(Reason.Quote.NOTHING) && !want.isEmpty()
            ? "nothing"
            : side.apply(got))
        + ", want "
        + (output.want().equals(Reason.Quote.NOTHING) && !got.isEmpty()
            ? "nothing"
            : side.apply(want));
  }

  private static String sortOf(String line) {
    boolean hasWords =
        Stream.of(line.split("[^\\p{L}\\p{N}]+"))
            .anyMatch(word -> !word.matches("(0x)?(?=.*\\d|.{8}|$)\\p{XDigit}*"));
    return line.isEmpty() ? "nothing" : hasWords ? "a text" : "a value";
  }

  /** Ruby names a missing method and then prints its receiver, which is another in each spec. */
  private static String withoutReceiver(String message) {
    return message.replaceFirst("(?s)(undefined method [`'][^']++') for .*", "$1");
  }

  /** One bug is one cause, at whichever line of a spec it strikes. */
  private static String withoutLine(String error) {
    return Cause.LINE.matcher(error).replaceFirst("");
  }

  /** Whether the subject said something of its own, and did not just give another value. */
  private static boolean isMessage(String got, String want) {
    Set<String> own = words(got);
    own.removeAll(words(want));
    return (own.size() >= 2 && own.size() > words(want).size() / 2 && !got.equalsIgnoreCase(want))
        || own.stream().anyMatch(word -> word.endsWith("Error") || word.equals(SKIP));
  }

  public static Set<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The length of what both lines end in, less its first words. */
  private static int sharedEnd(String got, String want) {
    int shared = 0;
    while (shared < Math.min(got.length(), want.length())
        && got.charAt(got.length() - 1 - shared) == want.charAt(want.length() - 1 - shared)) {
      shared++;
    }
    int space = got.indexOf(' ', got.length() - shared);
    for (int words = 0; words < SHARED_WORDS && space >= 0; words++) {
      space = got.indexOf(' ', space + 1);
    }
    return space < 0 ? 0 : got.length() - space;
  }

  /** Among values, 1 against 1.0 is a bug of its own; in a message, a number is a number. */
  private static String pool(String text, boolean isValue) {
    String pooled = SPEC_PATH.matcher(text).replaceAll("<file>");
    pooled =
        STRING
            .matcher(pooled)
            .replaceAll(
                string ->
                    (string.group(1) != null
                            ? NAME.matcher(string.group(1)).matches()
                            : !isValue && string.group().matches("\"\\p{Punct}{1,2}\""))
                        ? "$0"
                        : "<s>");
    return NUMBER
        .matcher(pooled)
        .replaceAll(
            number ->
                number.group(1) != null
                    ? "$0"
                    : isValue && number.group(2) != null ? "<n>.<n>" : "<n>");
  }
}

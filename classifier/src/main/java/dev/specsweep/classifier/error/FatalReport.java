package dev.specsweep.classifier.error;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Signs;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a report of a sanitizer or Valgrind, or a Rust panic. Its summary names the kind of error
 * and the first place in the interpreter's own source, and holds nothing that varies from run to
 * run.
 */
public final class FatalReport {
  /** A report's first line holds one of these. */
  private static final Signs SIGNS =
      Signs.of("Sanitizer", "runtime error: ", "panicked at ", "==    at 0x", "ERROR SUMMARY: ");

  /** How many lines after its first may belong to a report, and how much of each is read. */
  private static final int LINES = 120;

  private static final int WIDTH = 1000;

  /** Compiled when a sign is first seen. */
  private static final class Forms {
    static final Pattern SANITIZER =
        Pattern.compile(
            "(?:==\\d+== ?(?:ERROR|WARNING)|^WARNING|^SUMMARY): (\\w+Sanitizer): (?:attempting )?([A-Za-z][A-Za-z -]*)");
    static final Pattern FRAME =
        Pattern.compile(
            "^\\s*#\\d+ (?:0x\\p{XDigit}+ )?(?:in )?(\\S.*?) (?:(\\S+?):(\\d+)(?::\\d+)?(?: \\(.*\\))?|(?:<null> )?\\((\\S+)\\+0x.*)$");
    static final Pattern VALGRIND_FRAME =
        Pattern.compile(
            "^==\\d+== +(?:at|by) 0x\\p{XDigit}+: (.+) \\((?:(\\S+):(\\d+)|in (\\S+))\\)$");
    static final Pattern TIME_STAMP = Pattern.compile("==\\d++(?::\\d\\d){3}\\.\\d++ ");
    static final Pattern VALGRIND = Pattern.compile("==\\d+== (\\S.*)");
    static final Pattern RUNTIME_FUNCTION =
        Pattern.compile("_.*|\\?+|operator (?:new|delete).*|(?:m|c|re)alloc|free");
    static final Pattern RUNTIME_FILE =
        Pattern.compile(
            "libsanitizer|compiler-rt|sysdeps/|/usr/include/|vg_replace|vgpreload|\\.so(?:\\.|$)");
    static final Pattern UNDEFINED =
        Pattern.compile("([^\\s:]+)(?::(\\d+)(?::\\d+)?)?: runtime error: (.+)");
    static final Pattern NATIVE_SOURCE =
        Pattern.compile(
            "(?!\\{suite}).*\\.(?:c|cc|cpp|cxx|h|hh|hpp|inc|inl|def|y|l|m|mm)|<unknown>|\\(.*\\+0x\\p{XDigit}+\\)");
    static final Pattern SANITIZERS_WORDS =
        Pattern.compile(
            "cannot be represented in type|shift exponent|left shift of|misaligned address|null pointer of type|null pointer passed as|out of bounds for type|not a valid value for type|outside the range of representable|offset.* to null pointer");
    static final Pattern PANIC =
        Pattern.compile(
            "thread '.*' (?:\\(\\d+\\) )?panicked at (?:'(.*)', )?(\\S+?):(\\d+):\\d+:?$");
  }

  private FatalReport() {}

  /** The summary of the first report in a stream, if it has one. */
  public static Optional<String> in(String stderr) {
    if (stderr.isEmpty() || !SIGNS.areIn(stderr)) {
      return Optional.empty();
    }
    int previous = 0;
    for (int start = 0; start < stderr.length(); ) {
      int end = stderr.indexOf('\n', start);
      String line = stderr.substring(start, end < 0 ? stderr.length() : end);
      if (SIGNS.areIn(line)) {
        Optional<String> summary = summary(tail(line), stderr, previous, start);
        if (summary.isPresent()) {
          return summary;
        }
      }
      previous = start;
      start += line.length() + 1;
    }
    return Optional.empty();
  }

  /** Whether a sanitizer wrote this on macOS, where it ends by SIGABRT and not by an exit. */
  public static boolean isFromMacOs(String stderr) {
    return MacWording.hasFrame(stderr);
  }

  /** A report may follow other output that did not end its line. */
  private static String tail(String line) {
    String plain = Colours.without(line.substring(Math.max(0, line.length() - WIDTH)));
    return Forms.TIME_STAMP.matcher(plain).replaceFirst("==").stripTrailing();
  }

  private static List<String> linesFrom(String text, int start) {
    return Lines.of(text.substring(start, Math.min(text.length(), start + LINES * WIDTH)))
        .limit(LINES)
        .map(FatalReport::tail)
        .toList();
  }

  private static Optional<String> summary(String line, String text, int previous, int start) {
    Matcher match = Forms.SANITIZER.matcher(line);
    // A sanitizer also warns of its own limits, as when it fails to allocate.
    if (match.find()
        && !(line.contains("WARNING") && !match.group(1).matches("(Memory|Thread)Sanitizer"))) {
      String kind = match.group(2).replaceFirst(" (?:on|in|at) .*| $", "");
      // Where the stack ends depends on where it began, which is random.
      return Optional.of(
          match.group(1)
              + ": "
              + kind
              + (kind.equals("stack-overflow") ? "" : place(linesFrom(text, start), Forms.FRAME)));
    }
    match = Forms.UNDEFINED.matcher(line);
    if (match.find()
        && (Forms.NATIVE_SOURCE.matcher(match.group(1)).matches()
            || Forms.SANITIZERS_WORDS.matcher(match.group(3)).find())) {
      return Optional.of(
          "UndefinedBehaviorSanitizer: "
              + withoutValues(match.group(3).split(": ", 2)[0])
              + (match.group(2) == null
                  ? ""
                  : " " + SourceLines.fileName(match.group(1)) + ":" + match.group(2)));
    }
    match = Forms.PANIC.matcher(line);
    if (match.find()) {
      String message =
          match.group(1) != null
              ? match.group(1)
              : linesFrom(text, start).stream().skip(1).findFirst().orElse("");
      return Optional.of(
          "panicked at "
              + SourceLines.fileName(match.group(2))
              + ":"
              + match.group(3)
              + (message.isEmpty() ? "" : ": " + message));
    }
    if (line.matches("(?s).*thread '.*' panicked at '.*")) {
      return Optional.of("panicked");
    }
    return valgrind(line, linesFrom(text, previous));
  }

  /** An error is a title with a stack below it. Blocks that are not certainly lost have one too. */
  private static Optional<String> valgrind(String line, List<String> fromPrevious) {
    Matcher title = Forms.VALGRIND.matcher(fromPrevious.get(0));
    if (line.matches("==\\d+==    at 0x.*")
        && title.find()
        && !title.group(1).matches(".*(still reachable|possibly lost).*")) {
      String kind = title.group(1).contains(" lost in ") ? "a leak" : withoutValues(title.group(1));
      return Optional.of("Valgrind: " + kind + place(fromPrevious, Forms.VALGRIND_FRAME));
    }
    return line.matches("==\\d+== ERROR SUMMARY: [1-9].*")
        ? Optional.of("Valgrind: errors")
        : Optional.empty();
  }

  /** The first frame of the first stack that is not the runtime's, as in " vm.c:179 in run". */
  private static String place(List<String> lines, Pattern form) {
    Predicate<String> isFrame = line -> line.matches("\\s*#\\d+ .*|==\\d+== +(at|by) 0x.*");
    String named = "";
    for (String line : lines.stream().dropWhile(isFrame.negate()).takeWhile(isFrame).toList()) {
      Matcher frame = form.matcher(MacWording.frame(line));
      if (frame.matches()
          && !Forms.RUNTIME_FUNCTION.matcher(frame.group(1)).matches()
          && !frame.group(1).startsWith("0x")
          && !Forms.RUNTIME_FILE
              .matcher(Objects.requireNonNullElse(frame.group(2), frame.group(4)))
              .find()) {
        if (frame.group(2) != null) {
          return " "
              + SourceLines.fileName(frame.group(2))
              + ":"
              + frame.group(3)
              + " in "
              + frame.group(1);
        }
        named = named.isEmpty() ? " in " + frame.group(1) : named;
      }
    }
    return named;
  }

  /** What an error does to a value is undefined, so the value may vary. */
  private static String withoutValues(String message) {
    return message.replaceAll("(?<![\\w-])-?(?:0x\\p{XDigit}+|\\d[\\d.e+]*)(?![\\w-])", "N");
  }
}

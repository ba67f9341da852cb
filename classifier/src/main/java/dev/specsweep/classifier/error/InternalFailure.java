package dev.specsweep.classifier.error;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds what a compiler, or the runtime of Go, Java, Rust or Zig, prints when the program itself is
 * at fault. The summary holds nothing that varies from run to run.
 */
public final class InternalFailure {
  /** How much of a stream is read on each side of a sign. */
  private static final int REACH = 32 << 10;

  /**
   * One kind of report.
   *
   * @param sign a text that each has
   * @param summary a template with the pattern's groups
   */
  private record Form(String sign, Channel channel, String pattern, String summary) {
    Form(String sign, String pattern, String summary) {
      this(sign, Channel.STDERR, pattern, summary);
    }

    Optional<String> in(String text) {
      for (int at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + REACH / 2)) {
        String near = text.substring(Math.max(0, at - REACH), Math.min(text.length(), at + REACH));
        Optional<UserPattern.Match> match =
            UserPattern.compile(pattern).first(Colours.without(near));
        if (match.isPresent()) {
          return Optional.of(match.get().fill(summary).strip());
        }
      }
      return Optional.empty();
    }

    /** A spec may state the report's first line alone, and as a pattern. */
    boolean isWanted(String found, String wanted) {
      String plain = wanted.replaceAll("(?m)^\\^|\\$$|\\\\", "");
      return in(plain).isPresent()
          || Lines.of(plain)
              .map(String::strip)
              .anyMatch(
                  line -> (line.contains(sign) || line.contains(": ")) && found.startsWith(line));
    }
  }

  private static final String GOROUTINE =
      "\\r?\\n(?s:.*?)^goroutine \\d+ .*\\](?: \\{.*\\})?:\\r?$";

  /** The first frame that is not the runtime's. */
  private static final String GO_FRAME =
      "(?:\\n(?:(?:runtime\\.|panic\\().*\\n.*\\n)*.*\\n\\t(?:.*/)?([^/\\n]+\\.go:\\d+))?";

  private static final List<Form> FORMS =
      List.of(
          // A line that begins with a space or has a bar is an excerpt of the source.
          new Form(
              "internal compiler error",
              "^(?:\\S[^|\\n]*: )?(internal compiler error[:\\[].*)",
              "$1"),
          new Form(
              "confused by earlier errors",
              "^\\S.*:\\d+: confused by earlier errors, bailing out",
              "internal compiler error after earlier errors"),
          new Form(
              "PLEASE submit a bug report",
              "PLEASE submit a bug report to .* and include the crash backtrace",
              "LLVM crashed"),
          new Form(
              "lease submit a bug report (https://swift.org",
              "^Please submit a bug report \\(https://swift.org.* the crash backtrace",
              "swiftc crashed"),
          new Form(
              "WARNING: DATA RACE", "^==================\\r?\\nWARNING: DATA RACE", "data race"),
          new Form(" panic: ", "thread (?:\\d+|\\{pid\\}) (panic: [^\\r\\n]*)", "$1"),
          new Form("rustc interrupted by", "^error: (rustc interrupted by SIG\\w+)", "$1"),
          new Form(
              "panicked at ",
              "thread '.*' (?:\\(\\d+\\) )?panicked at (?:.*/)?([^/\\n]+:\\d+):\\d+:\\r?\\n(.*)",
              "panicked at $1: $2"),
          new Form("\nPC=0x", "(SIG[A-Z]+: [^\\r\\n]*)\\r?\\nPC=0x.*" + GOROUTINE, "$1"),
          // The last of these words counts, since the language may have printed its own before.
          new Form(
              "\ngoroutine ",
              "(?s:.*)(?:^|[^\\t])(?:(panic: [^\\r\\n]*)"
                  + GOROUTINE
                  + GO_FRAME
                  + "|(fatal error: [^\\r\\n]*)"
                  + GOROUTINE
                  + ")",
              "$1$3 $2"),
          new Form(
              "A fatal error has been detected by the Java",
              Channel.STDOUT,
              "^# A fatal error has been detected by the Java Runtime Environment:\\s+#\\s+#  ([A-Za-z_ ]*)",
              "JVM: $1"),
          new Form(
              "insufficient memory for the Java",
              Channel.STDOUT,
              "^# There is insufficient memory for the Java Runtime",
              "JVM: insufficient memory"));

  private InternalFailure() {}

  /**
   * The summary of a run's report, unless the wanted output has such a report too. A wrapper may
   * have joined the streams, so both are read if the run failed.
   */
  public static Optional<String> in(
      Function<Channel, String> streams, boolean failed, Supplier<String> wanted) {
    for (Form form : FORMS) {
      for (Channel channel : Channel.STANDARD) {
        Optional<String> summary =
            channel == form.channel || failed ? form.in(streams.apply(channel)) : Optional.empty();
        if (summary.isPresent()) {
          return summary.filter(found -> !form.isWanted(found, wanted.get()));
        }
      }
    }
    return Optional.empty();
  }
}

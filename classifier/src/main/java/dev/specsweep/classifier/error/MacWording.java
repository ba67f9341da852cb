package dev.specsweep.classifier.error;

import dev.specsweep.classifier.text.Traces;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Puts what macOS prints into Linux's words, so that one bug has one cause on both. It knows only
 * forms that Linux never prints, and is never applied to compared text.
 */
final class MacWording {
  /** The end of a sanitizer's frame, as in "(vm:arm64+0x1000)". */
  private static final String ARCHITECTURE = ":(?:arm64e?|x86_64h?)\\+0x\\p{XDigit}++\\)";

  private static final Pattern MODULE = Pattern.compile(ARCHITECTURE);

  private static final Pattern LIBRARY =
      Pattern.compile("(?:\\.dylib|[(/]dyld|\\(/System/.*)" + ARCHITECTURE);

  /** Apple's symbolizer leaves out the folder, by which a header of the C++ library is known. */
  private static final Pattern STANDARD_HEADER =
      Pattern.compile(
          " (?:(?:in|#\\d++) std::__1::|\\S+\\[abi:[a-z]++\\d{5,6}]).* [\\w.]++:\\d++(?: \\(.*)?$");

  /** A frame without a source has an offset, or in ThreadSanitizer a line number that is noise. */
  private static final Pattern NO_SOURCE =
      Pattern.compile("(?:\\+0x\\p{XDigit}++| <null>(?::\\d++)?) \\(.*" + ARCHITECTURE);

  private static final Map<String, String> SIGNALS =
      Map.of(
          "Abort trap: 6", "Aborted",
          "Segmentation fault: 11", "Segmentation fault",
          "Bus error: 10", "Bus error",
          "Illegal instruction: 4", "Illegal instruction",
          "Trace/BPT trap: 5", "Trace/breakpoint trap",
          "Floating point exception: 8", "Floating point exception",
          "Killed: 9", "Killed",
          "Terminated: 15", "Terminated");

  private static final Pattern JOB =
      Pattern.compile("(?<=\\{pid} )(" + String.join("|", SIGNALS.keySet()) + ") ++");

  private MacWording() {}

  static boolean hasFrame(String text) {
    return MODULE.matcher(text).find();
  }

  /** A sanitizer's frame; empty if it lies in the C++ library's headers. */
  static String frame(String line) {
    if (STANDARD_HEADER.matcher(line).find()) {
      return "";
    }
    return NO_SOURCE
        .matcher(line)
        .replaceFirst(LIBRARY.matcher(line).find() ? " (library.so+0x0)" : " (program+0x0)");
  }

  /** An error line whose traces are masked. Bash gives a signal's name 24 columns. */
  static String errorLine(String line) {
    return JOB.matcher(line.replace(Traces.SYSTEM_TMP, "{tmp}"))
        .replaceFirst(job -> "%-24s".formatted(SIGNALS.get(job.group(1))));
  }
}

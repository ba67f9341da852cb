package dev.specsweep.classifier.text;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.os.Os;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How programs tell of a write that the read-only host refused. */
public final class RefusedWrite {
  public static final String REMEDY =
      "Runs cannot write to your files. If they must, list the folder in sandbox.writable.";

  static final String IN_A_VIEW = "ead-only file system";

  private static final Signs SIGNS =
      Signs.of(IN_A_VIEW, Os.CURRENT == Os.MACOS ? "peration not permitted" : "ermission denied");

  private static final Pattern NUMBER = Pattern.compile("(?<=Errno |os error |code: |\\t)30\\b");

  private RefusedWrite() {}

  /** A file's own mode gives the same words. */
  public static boolean mayBeIn(String output) {
    return SIGNS.areIn(output);
  }

  /** A line to end the message about a failed command with, or nothing. */
  public static String remedyFor(String output) {
    return mayBeIn(output) ? "\n" + REMEDY : "";
  }

  /**
   * A private view refuses with EROFS, and Landlock with EACCES. Each line that names a path gets
   * the latter's words. Any other may be a test of the words themselves.
   */
  static String inOneWording(String output) {
    return output.contains(IN_A_VIEW)
        ? Stream.of(output.split("\n", -1))
            .map(line -> line.contains("/") ? reworded(line) : line)
            .collect(joining("\n"))
        : output;
  }

  static String reworded(String line) {
    String same =
        line.replace("Read-only file system", "Permission denied")
            .replace(": read-only file system", ": permission denied");
    return same.equals(line)
        ? line
        : NUMBER
            .matcher(same)
            .replaceAll("13")
            .replace("EROFS", "EACCES")
            .replace("OSError: [", "PermissionError: [")
            .replace("ReadOnlyFilesystem", "PermissionDenied");
  }
}

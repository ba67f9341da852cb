package dev.specsweep.limits.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * The small text files of {@code /proc} and {@code /sys}, any of which can vanish at any moment.
 */
public final class ProcFiles {
  private ProcFiles() {}

  /** A file's bytes as Latin-1 text; empty when it cannot be read. */
  public static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = new byte[1024];
      int length = 0;
      for (int count; (count = in.read(bytes, length, bytes.length - length)) > 0; ) {
        length += count;
        bytes = length == bytes.length ? Arrays.copyOf(bytes, 2 * length) : bytes;
      }
      return new String(bytes, 0, length, ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  /**
   * The number that follows a label at the start of a line. An empty label means the first line.
   */
  public static OptionalLong number(String text, String label) {
    int start = ("\n" + text).indexOf("\n" + label);
    if (start < 0) {
      return OptionalLong.empty();
    }
    start += label.length();
    while (start < text.length() && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) {
      start++;
    }
    int end = start;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    // A number too long for a long is the kernel's way to say "no limit".
    return end == start || end - start > 18
        ? OptionalLong.empty()
        : OptionalLong.of(Long.parseLong(text, start, end, 10));
  }

  /** Whether {@code /proc} is there, and numbers processes as this one's namespace does. */
  public static boolean areOurs() {
    return read("/proc/self/stat").startsWith(ProcessHandle.current().pid() + " ");
  }

  public static boolean showsChildren() {
    return Files.exists(Path.of("/proc/thread-self/children")) && areOurs();
  }
}

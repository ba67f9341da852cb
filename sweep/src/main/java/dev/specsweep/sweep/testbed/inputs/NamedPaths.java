package dev.specsweep.sweep.testbed.inputs;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Placeholders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the host's files and folders in a word of a command, or a variable's value, however it
 * holds them.
 */
final class NamedPaths {
  private static final String WILD = "*?{$%";
  private static final String ENDS = " \t\n:,;=|&<>()[]#!" + WILD;
  private static final int LONGEST = 4096;

  private static final Pattern NO_INPUT =
      Pattern.compile("/(?:dev(?!/shm/.)|proc|sys|run)(?:/.*)?|/(?:tmp|var|var/tmp|usr|home)?");

  private NamedPaths() {}

  /**
   * As in {@code -f/a/b}, {@code /a:/b}, {@code exec "/a b"/c} and {@code /a/?.lua}. Each exists.
   */
  static Set<Path> in(String word) {
    Set<Path> found = new LinkedHashSet<>();
    for (String text : new LinkedHashSet<>(List.of(word, word.replaceAll("[\"'\\\\]", "")))) {
      boolean inPath = false;
      for (int at = 0; at < text.length(); at++) {
        char c = text.charAt(at);
        if (c == '/' && !inPath) {
          longestFrom(text, at).ifPresent(found::add);
        }
        // What follows a placeholder lies in the tree, or in the run's own folders.
        inPath = c == '/' || c == '}' || (inPath && ENDS.indexOf(c) < 0);
      }
    }
    found.removeIf(NamedPaths::holdsNoInput);
    return found;
  }

  /**
   * Each absolute path in a text such as {@code -I/tmp/lib} or {@code /a:/b}, whether it exists or
   * not.
   */
  static Stream<String> mentionedIn(String text) {
    return Stream.of(text.split(":", -1))
        .filter(
            part ->
                part.contains("/")
                    && !Placeholders.variesByRun(part.substring(0, part.indexOf('/'))))
        .map(part -> part.substring(part.indexOf('/')))
        .flatMap(path -> Stream.of(path, OsText.of(OsText.path(path).normalize())));
  }

  /** Whether a place holds no part of an interpreter, or everything. */
  static boolean holdsNoInput(Path path) {
    return NO_INPUT.matcher(OsText.of(path.normalize())).matches();
  }

  private static Optional<Path> longestFrom(String text, int start) {
    for (int end = Math.min(text.length(), start + LONGEST); end > start; end--) {
      if (end == text.length() || ENDS.indexOf(text.charAt(end)) >= 0) {
        Path path = OsText.path(text.substring(start, end));
        int name = text.lastIndexOf('/', end) + 1;
        boolean wild =
            end < text.length()
                && WILD.indexOf(text.charAt(end)) >= 0
                && text.substring(name, end).matches("[\\w.-]*");
        if (wild && !Files.exists(path)) {
          path = OsText.path(text.substring(start, name));
        }
        if (Files.isRegularFile(path) || Files.isDirectory(path)) {
          return Optional.of(path);
        }
      }
    }
    return Optional.empty();
  }

  /** The words that could name a program or a file, as those of a shell script do. */
  static List<String> wordsOf(String text) {
    return Stream.of(text.split("[^\\w./+-]+", -1))
        .filter(word -> word.matches("[\\w.][\\w./+-]*"))
        .distinct()
        .toList();
  }
}

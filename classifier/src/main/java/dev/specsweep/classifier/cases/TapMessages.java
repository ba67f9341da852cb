package dev.specsweep.classifier.cases;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Lines;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out why a test point failed. TAP leaves that to each producer. */
final class TapMessages {
  private static final int MOST_LINES = 4;
  private static final Pattern PERLS = Pattern.compile("#\\s+Failed test '(.*)'");
  private static final Pattern KEY = Pattern.compile("(message|error):\\s*(.*)", Pattern.DOTALL);

  private final String stderr;
  private @Nullable Map<String, Deque<String>> byDescription;

  TapMessages(String stderr) {
    this.stderr = stderr;
  }

  /**
   * The {@code message} of a YAML block, or as node has it the {@code error}. Its lines are without
   * their margin.
   */
  static String ofYaml(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      Matcher key = KEY.matcher(lines.get(i));
      if (key.matches()) {
        String value = key.group(2).strip();
        if (value.isEmpty() || value.matches("[|>][-+\\d]*")) {
          return join(
              lines.stream()
                  .skip(i + 1L)
                  .takeWhile(line -> line.isBlank() || line.startsWith(" ")));
        }
        return value.matches("(?s)'.*'")
            ? value.substring(1, value.length() - 1).replace("''", "'")
            : value.matches("(?s)\".*\"") ? value.substring(1, value.length() - 1) : value;
      }
    }
    return "";
  }

  /** What some comments say, less where the test stands, which moves with each edit of the file. */
  static String ofComments(List<String> comments) {
    return join(
        comments.stream()
            .map(line -> line.substring(1).strip())
            .filter(
                line ->
                    !line.matches(
                        "(?s)at .* line \\d+\\.|Failed .*test.*|Looks like .*|\\(in test file .*")));
  }

  private static String join(Stream<String> lines) {
    return lines
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .limit(MOST_LINES)
        .collect(joining(" "));
  }

  /** Perl's Test::More says it on stderr, below a comment that names the test. */
  String onStderr(String description) {
    if (byDescription == null) {
      byDescription = readStderr();
    }
    return Objects.requireNonNullElse(
        byDescription.getOrDefault(description, new ArrayDeque<>(0)).poll(), "");
  }

  private Map<String, Deque<String>> readStderr() {
    Map<String, Deque<String>> found = new HashMap<>();
    List<String> lines = stderr.contains("Failed test '") ? Lines.nonBlank(stderr) : List.of();
    for (int i = 0; i < lines.size(); i++) {
      Matcher title = PERLS.matcher(lines.get(i).strip());
      if (title.matches()) {
        List<String> below =
            lines.subList(i + 1, Math.min(lines.size(), i + 2 + MOST_LINES)).stream()
                .map(String::strip)
                .takeWhile(
                    line ->
                        line.startsWith("#")
                            && !line.matches("(?s)#\\s+(Failed test|Looks like).*"))
                .toList();
        found.computeIfAbsent(title.group(1), absent -> new ArrayDeque<>()).add(ofComments(below));
      }
    }
    return found;
  }
}

package dev.specsweep.sweep.command.init;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Placeholders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A language that a subject may be written in, and whose uncaught exceptions look like a plain
 * failure.
 */
enum HostLanguage {
  PYTHON("Python", ".py", "(?:python|pypy)[\\d.]*", "Traceback \\(most recent call last\\):"),
  JAVA("Java", ".java", "java", "Exception in thread \"");

  /** How much of a script is read to learn what it starts. */
  private static final int LONGEST_SCRIPT = 16 << 10;

  private final String title;
  private final String extension;
  private final String runtime;
  private final String aborted;

  HostLanguage(String title, String extension, String runtime, String aborted) {
    this.title = title;
    this.extension = extension;
    this.runtime = runtime;
    this.aborted = aborted;
  }

  /**
   * The language of a command: one that names a runtime and a program for it, or a script that
   * does.
   *
   * @param words as the user typed them
   */
  static Optional<HostLanguage> of(List<String> words, Caller caller) {
    List<String> all = words.stream().filter(word -> !word.equals(Placeholders.SPEC)).toList();
    boolean namesAProgram = all.stream().skip(1).anyMatch(word -> !word.startsWith("-"));
    String text =
        (namesAProgram ? String.join(" ", all) : "")
            + all.stream().map(word -> "\n" + script(caller.resolve(word))).collect(joining());
    return Stream.of(values())
        .filter(
            it ->
                UserPattern.compile("(?:^|[\\s/\"])" + it.runtime + "(?:$|[\\s\"])")
                    .isFoundIn(text))
        .findFirst();
  }

  private static String script(Path file) {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = TextFiles.decode(in.readNBytes(LONGEST_SCRIPT));
      return text.startsWith("#!") ? text : "";
    } catch (IOException e) {
      return "";
    }
  }

  /**
   * The lines for {@code [compare]}. Specs in the same language may print such a line rightly, so
   * there it is off.
   */
  String keys(List<String> include) {
    boolean off = include.stream().anyMatch(glob -> glob.endsWith(extension));
    return "# The subject is written in "
        + title
        + ". With this line, an exception that it does not catch is a CRASH.\n"
        + (off ? "# " : "")
        + "aborted = '"
        + aborted
        + "'\n";
  }
}

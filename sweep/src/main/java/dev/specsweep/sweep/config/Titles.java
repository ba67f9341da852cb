package dev.specsweep.sweep.config;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import java.nio.file.Path;
import java.util.List;

/**
 * What a report calls the suite and the interpreters. No path of this machine is in them.
 *
 * @param reference empty if the config has none
 */
public record Titles(String suite, String subject, String reference) {
  public static Titles of(ConfigFile file) {
    Table suite = file.root().table("suite");
    return new Titles(
        suite.string("title").orElseGet(() -> folderName(file, suite)),
        file.subjectTable()
            .string("title")
            .orElseGet(
                () -> file.subject().isEmpty() ? command(file.subjectTable()) : file.subject()),
        file.root()
            .table("reference")
            .string("title")
            .orElseGet(() -> command(file.root().table("reference"))));
  }

  /** A folder such as "tests" says little without the project that it is in. */
  private static String folderName(ConfigFile file, Table suite) {
    Path root = file.resolve(suite.string("root").orElse(".")).normalize();
    String name = lastName(OsText.of(root));
    return name.matches("tests?|specs?|suite|t")
        ? lastName(OsText.of(root.resolve("..").normalize())) + "/" + name
        : name;
  }

  /**
   * The program and its flags; or of steps, the program of each, since any may be the one that
   * matters.
   */
  private static String command(Table side) {
    if (!side.tables("steps").isEmpty()) {
      return side.tables("steps").stream()
          .flatMap(step -> step.command("command").stream())
          .map(step -> lastName(step.program()))
          .distinct()
          .collect(joining(" + "));
    }
    List<String> words = side.command("command").map(CommandWords::words).orElse(List.of());
    return Escapes.clip(
        words.stream()
            .takeWhile(word -> !Placeholders.namesTheSpec(word) || word.equals(words.get(0)))
            .map(Titles::lastName)
            .collect(joining(" ")),
        60);
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}

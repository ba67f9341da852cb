package dev.specsweep.sweep.testbed.inputs;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files and folders that the config points one interpreter, or another command, to. */
final class CommandFiles {
  /** Its program, and each file that is a whole word of its command. */
  final List<Path> core = new ArrayList<>();

  /** The files that are named within a word or a variable, and those of {@code inputs}. */
  final Set<Path> named = new LinkedHashSet<>();

  /** The programs that a script's text or first line names. They may differ between machines. */
  final Set<Path> local = new LinkedHashSet<>();

  final Set<Path> folders = new LinkedHashSet<>();

  /** Every text in which a path may stand, with the fixed placeholders expanded. */
  final List<String> texts = new ArrayList<>();

  final List<Path> programs = new ArrayList<>();

  /**
   * Looks at the commands and their variables.
   *
   * @param more the arguments and values that overrides add
   * @throws Fault if the program is missing
   */
  CommandFiles(Interpreter interpreter, List<String> more, Commands commands) {
    Optional<Interpreter> side = Optional.of(interpreter);
    interpreter
        .commands()
        .forEach(command -> commands.fixedProgram(command, side).ifPresent(programs::add));
    core.addAll(programs);
    Optional<Path> program = programs.stream().findFirst();
    List<String> words =
        interpreter.commands().stream()
            .flatMap(command -> command.words().stream().skip(1))
            .map(commands::expandFixed)
            .toList();
    more.stream().map(commands::expandFixed).forEach(texts::add);
    for (String word : words) {
      if (word.startsWith("/") && Files.isRegularFile(OsText.path(word))) {
        core.add(OsText.path(word));
      } else if (word.matches("\\w[\\w.+-]*")) {
        // Behind a wrapper such as env or nice, this is the interpreter.
        commands.onPath(word, side).ifPresent(core::add);
      }
    }
    Map<String, String> variables = new TreeMap<>(commands.passed());
    variables.keySet().removeAll(List.of("PATH", "HOME", "TMPDIR"));
    commands
        .configured(side)
        .forEach((name, value) -> variables.put(name, commands.expandFixed(value)));
    Stream.concat(words.stream(), variables.values().stream())
        .forEach(
            text ->
                texts.add(
                    text.replace(
                        Placeholders.PROGRAM,
                        program.map(OsText::of).orElse(Placeholders.PROGRAM))));
    Stream.concat(
            texts.stream().flatMap(text -> NamedPaths.in(text).stream()),
            interpreter.inputs().stream().filter(Files::exists))
        .forEach(path -> (Files.isDirectory(path) ? folders : named).add(path));

    List<String> scripts =
        new ArrayList<>(words.stream().filter(word -> word.contains(" ")).toList());
    for (Path file : core) {
      String line = firstLine(file);
      NamedPaths.in(line).stream().filter(Files::isRegularFile).forEach(local::add);
      scripts.add(line);
    }
    for (String word : NamedPaths.wordsOf(String.join(" ", scripts))) {
      commands.onPath(word, side).ifPresent(local::add);
      folders.stream()
          .map(folder -> folder.resolve(word))
          .filter(Files::isRegularFile)
          .forEach(local::add);
    }
    core.forEach(named::remove);
  }

  /** The host's paths that its runs may need to see. */
  Stream<String> mentioned() {
    return Stream.concat(
        texts.stream().flatMap(NamedPaths::mentionedIn),
        Stream.of(core, named, local)
            .flatMap(Collection::stream)
            .flatMap(file -> Stream.of(file, RealPaths.real(file)))
            .map(OsText::of));
  }

  /** What follows a script's "#!". */
  static String firstLine(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = OsText.decode(in.readNBytes(256));
      return start.startsWith("#!") ? Lines.of(start.substring(2)).findFirst().orElse("") : "";
    } catch (IOException e) {
      return "";
    }
  }
}

package dev.specsweep.sweep.format.test262;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How an engine is made to run a test262 file. The scripts beside this class are its other half.
 */
@SuppressWarnings("ImmutableEnumChecker") // Its list and its map are never changed.
enum JsHost {
  NODE("host.cjs", "--no-warnings", "--expose-gc", "--experimental-vm-modules"),
  QUICKJS("host.js", "--std", "--script"),
  /** Any engine that runs a script file, and has {@code print} or {@code console.log}. */
  PLAIN("test.js");

  private static final Pattern IMPORT =
      Pattern.compile(
          "(?<![\\w$.#])import(?:\\.\\w+)?\\s*\\((?![^()]*\\)\\s*\\{)|importValue\\(\\s*['\"]\\.|_FIXTURE");

  private final String file;
  private final List<String> options;
  private final String script;
  private final Map<String, byte[]> staging;

  JsHost(String file, String... options) {
    this.file = file;
    this.options = List.of(options);
    this.script =
        Stream.of("common.js", Spelling.of(this) + ".js")
            .flatMap(name -> Resources.text(JsHost.class, name).lines())
            .map(String::strip)
            .filter(line -> !line.startsWith("//"))
            .collect(joining(" ", "(function () { ", " })()"));
    this.staging = Map.of(file, OsText.encode(script + ";\n"));
  }

  static JsHost of(Test262Settings.Host host) {
    return valueOf(host.name());
  }

  /** Why this host cannot give a test what it needs, as far as that is known beforehand. */
  Optional<String> cannotRun(JsCase test) {
    List<String> flags = test.meta().flags();
    if ((flags.contains("CanBlockIsTrue") && this != NODE)
        || (flags.contains("CanBlockIsFalse") && this != QUICKJS)) {
      return Optional.of("the [[CanBlock]] that the test needs");
    }

    // An engine without modules would pass each negative module test, by accident.
    return this == PLAIN && (test.mode() == JsCase.Mode.MODULE || needsToImport(test))
        ? Optional.of("modules")
        : Optional.empty();
  }

  private static boolean needsToImport(JsCase test) {
    Optional<FrontMatter.Negative> negative = test.meta().negative();
    if (negative.isEmpty()
        && test.meta().features().contains("dynamic-import")
        && test.source().contains("./")) {
      return true;
    }
    return negative.filter(error -> error.phase().equals("parse")).isEmpty()
        && test.source().contains("import")
        && IMPORT.matcher(test.code()).find();
  }

  Launch launch(JsCase test, SuiteFiles files) {
    String staged = Placeholders.STAGED + "/" + file;
    if (this == PLAIN) {
      return new Launch(
          Map.of(file, OsText.encode(new PlainScript(test, files).text())),
          words ->
              words.contains(Placeholders.SPEC)
                  ? words.stream()
                      .map(word -> word.equals(Placeholders.SPEC) ? staged : word)
                      .toList()
                  : Stream.concat(words.stream(), Stream.of(staged)).toList(),
          Optional.empty());
    }
    List<String> own =
        new ArrayList<>(
            List.of(
                Spelling.of(test.mode()) + test.phaseToShow().map(phase -> ":" + phase).orElse(""),
                test.path()));
    test.harness().forEach(name -> own.add(Placeholders.SUITE + "/" + name));
    return new Launch(
        staging,
        words -> withScript(words, own),
        // A module is loaded by the engine itself, into its first realm.
        Optional.of(String.join("\t", own))
            .filter(
                word -> this == NODE && test.mode() != JsCase.Mode.MODULE && !needsToImport(test)));
  }

  /** The command that gives each of several tests a new realm, if a script can make one. */
  Optional<CommandWords> batch(CommandWords engine) {
    return Optional.of(engine)
        .filter(it -> this == NODE)
        .map(
            it ->
                new CommandWords(
                    withScript(it.words(), List.of("batch", Placeholders.MARK, Placeholders.SPECS)),
                    it.place()));
  }

  private List<String> withScript(List<String> words, List<String> arguments) {
    List<String> all = new ArrayList<>(words);
    all.removeIf(Placeholders.SPEC::equals);
    all.addAll(options);
    all.add(Placeholders.STAGED + "/" + file);
    all.addAll(arguments);
    return all;
  }

  /**
   * An expression that sets the host up, and leaves no name of its own in the global scope. It is
   * one line, so that the line numbers in an engine's messages do not change with this script.
   */
  String script() {
    return script;
  }
}

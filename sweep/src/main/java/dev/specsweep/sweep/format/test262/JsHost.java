package dev.specsweep.sweep.format.test262;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.Json;
import dev.specsweep.sweep.Resources;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * How an engine is made to run a test262 file. The scripts beside this class are its other half.
 */
enum JsHost {
  NODE("host.cjs", "--no-warnings", "--expose-gc", "--experimental-vm-modules"),
  QUICKJS("host.js", "--std", "--no-unhandled-rejection", "--script"),
  /** Any engine that runs a script file, and has {@code print} or {@code console.log}. */
  PLAIN("test.js");

  private static final Map<JsHost, String> SCRIPTS = new ConcurrentHashMap<>();

  private final String file;
  private final String options;

  JsHost(String file, String... options) {
    this.file = file;
    this.options = String.join(" ", options);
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
    boolean imports =
        test.meta().features().contains("dynamic-import")
            && test.meta().negative().isEmpty()
            && test.source().contains("./");
    // An engine without modules would pass each negative module test, by accident.
    return this == PLAIN && (test.mode() == JsCase.Mode.MODULE || imports)
        ? Optional.of("modules")
        : Optional.empty();
  }

  Launch launch(JsCase test, SuiteFiles files) {
    String staged = Placeholders.STAGED + "/" + file;
    if (this == PLAIN) {
      return new Launch(
          Map.of(file, OsText.encode(oneFile(test, files))),
          words ->
              words.contains(Placeholders.SPEC)
                  ? words.stream()
                      .map(word -> word.equals(Placeholders.SPEC) ? staged : word)
                      .toList()
                  : Stream.concat(words.stream(), Stream.of(staged)).toList());
    }
    List<String> added = new ArrayList<>(List.of(options.split(" ", -1)));
    added.addAll(List.of(staged, Spelling.of(test.mode()), test.path()));
    test.harness().forEach(name -> added.add(Placeholders.SUITE + "/" + name));
    return new Launch(
        Map.of(file, OsText.encode(script() + ";\n")),
        words ->
            Stream.concat(
                    words.stream().filter(word -> !word.equals(Placeholders.SPEC)), added.stream())
                .toList());
  }

  /**
   * An expression that sets the host up, and leaves no name of its own in the global scope. It is
   * one line, so that the line numbers in an engine's messages do not change with this script.
   */
  private String script() {
    return SCRIPTS.computeIfAbsent(
        this,
        host ->
            Stream.of("common.js", Spelling.of(host) + ".js")
                .flatMap(name -> Resources.text(JsHost.class, name).lines())
                .map(String::strip)
                .filter(line -> !line.startsWith("//"))
                .collect(joining(" ", "(function () { ", " })()")));
  }

  private String oneFile(JsCase test, SuiteFiles files) {
    if (test.mode() == JsCase.Mode.RAW) {
      return test.source();
    }
    StringBuilder text =
        new StringBuilder(test.mode() == JsCase.Mode.STRICT ? "\"use strict\";\n" : "");
    text.append("var $specsweep = ").append(script()).append(";\n$specsweep.tell(\"Parsed\");\n");
    test.harness().forEach(name -> text.append(files.read(name).orElseThrow()).append("\n;\n"));
    if (test.meta().negative().filter(error -> error.type().equals("Test262Error")).isPresent()) {
      // Engines print this error without its name, so the only way to know it is to catch it.
      String literal =
          Json.line(test.source())
              .strip()
              .replace("\u2028", "\\u2028")
              .replace("\u2029", "\\u2029");
      return text
          + "if ($specsweep.attempt(\"unknown\", function () { (0, eval)("
          + literal
          + "); })) $specsweep.tell(\"Evaluated\");\n";
    }
    return text + test.source() + "\n;$specsweep.tell(\"Evaluated\");\n";
  }
}

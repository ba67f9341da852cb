package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SubjectsJson;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --json} option. */
final class JsonOption {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean wanted;

  /** Prints a result in the form that was asked for. */
  void print(Terminal terminal, Supplier<Object> json, Runnable text) {
    if (wanted) {
      terminal.json(json.get());
    } else {
      text.run();
    }
  }

  /** Prints the result of each subject. */
  <T> void print(
      Terminal terminal,
      Map<String, T> results,
      Function<T, Object> json,
      @Nullable Boolean ok,
      Runnable text) {
    print(terminal, () -> SubjectsJson.of(results, json, ok), text);
  }
}

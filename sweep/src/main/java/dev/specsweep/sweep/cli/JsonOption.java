package dev.specsweep.sweep.cli;

import dev.specsweep.record.json.Json;
import dev.specsweep.sweep.report.Terminal;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The {@code --json} option. */
final class JsonOption {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean wanted;

  /** Prints a result in the form that was asked for. */
  void print(Terminal terminal, Supplier<Object> json, Runnable text) {
    if (wanted) {
      terminal.emit(Json.document(json.get()));
    } else {
      text.run();
    }
  }
}

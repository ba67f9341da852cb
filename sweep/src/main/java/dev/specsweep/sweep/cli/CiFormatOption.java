package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.report.Terminal;
import picocli.CommandLine.Option;

/** The {@code --format} and {@code --json} options of the commands that CI runs. */
final class CiFormatOption {
  enum Form {
    TEXT,
    GITHUB,
    JSON
  }

  @Option(
      names = "--format",
      paramLabel = "FORM",
      description = "text, json, or github for text with annotations.")
  String form = "text";

  @Option(names = "--json", description = "The same as --format json.")
  boolean json;

  /** The form that was asked for. It also readies the terminal for it. */
  Form choose(Terminal terminal) {
    Form chosen = json ? Form.JSON : Flags.choice("--format", form, Form.class);
    if (chosen == Form.GITHUB) {
      terminal.guardWorkflow();
    }
    return chosen;
  }
}

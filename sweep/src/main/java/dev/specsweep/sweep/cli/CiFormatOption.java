package dev.specsweep.sweep.cli;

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

  Form choose() {
    return json ? Form.JSON : Flags.choice("--format", form, Form.class);
  }
}

package dev.specsweep.sweep.cli;

import picocli.CommandLine.Option;

/**
 * The {@code --format} and {@code --json} options of the commands whose result may go into a page.
 */
final class PageFormatOption {
  enum Form {
    TEXT,
    MARKDOWN,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORM", description = "text, markdown or json.")
  String form = "text";

  @Option(names = "--json", description = "The same as --format json.")
  boolean json;

  Form choose() {
    return json ? Form.JSON : Flags.choice("--format", form, Form.class);
  }
}

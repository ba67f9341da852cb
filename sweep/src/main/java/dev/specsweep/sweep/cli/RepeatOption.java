package dev.specsweep.sweep.cli;

import picocli.CommandLine.Option;

/** The {@code --repeat} option of the commands that follow one failure. */
final class RepeatOption {
  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Run the spec N times to see a failure that comes and goes. Default: 10.")
  int given = 10;

  int runs() {
    return Flags.positive("--repeat", given);
  }
}

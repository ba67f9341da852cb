package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.config.Setting;
import picocli.CommandLine.Option;

/** The {@code --time-scale} option. {@link Cli} hands it on as a {@link Setting}. */
final class TimeScaleOption {
  @Option(
      names = "--time-scale",
      paramLabel = "N",
      description =
          "Let N seconds count as one, for a debug build or a slow machine. Default: $SPECSWEEP_TIME_SCALE.")
  String scale = "";
}

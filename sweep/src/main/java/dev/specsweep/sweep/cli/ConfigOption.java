package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.project.Project;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -c} option. */
final class ConfigOption {
  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "The config, or its folder. Default: ./specsweep.toml.")
  @Nullable String name;

  private boolean toldOfUpgrade;

  /** The config, for a command that has no use for the record. */
  ConfigFile file(Caller caller) {
    return ConfigFile.read(caller, ConfigFile.locate(caller, Optional.ofNullable(name)));
  }

  /** The config. If its record has an old format, that is said once. */
  ConfigFile file(Context context) {
    ConfigFile file = file(context.caller());
    if (!toldOfUpgrade
        && file.pinnedFormat().isEmpty()
        && file.recordFormat() != RecordVersion.NEWEST) {
      toldOfUpgrade = true;
      context
          .warn()
          .accept(
              "the record has format "
                  + file.recordFormat().number()
                  + ", which misses some regressions; `specsweep run --upgrade` moves to format "
                  + RecordVersion.NEWEST.number());
    }
    return file;
  }

  /** The config, for a command that can do without: one that is named must exist. */
  Optional<ConfigFile> fileIfAny(Context context) {
    return name == null && Files.notExists(ConfigFile.locate(context.caller(), Optional.empty()))
        ? Optional.empty()
        : Optional.of(file(context));
  }

  Project project(Context context) {
    return Project.of(context.caller(), file(context));
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.ConfigSearch;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -c} option. */
final class ConfigOption {
  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description =
          "The config, or its folder. Default: specsweep.toml, here or, except for init, in a folder above.")
  @Nullable String name;

  ConfigFile file(Caller caller) {
    return name == null
        ? ConfigFile.read(caller, ConfigSearch.nearest(caller)).unnamed()
        : ConfigFile.read(caller, ConfigSearch.named(caller, name));
  }

  /** The config, for a command that can do without: one that is named must exist. */
  Optional<ConfigFile> fileIfAny(Caller caller) {
    return isAbsent(caller) ? Optional.empty() : Optional.of(file(caller));
  }

  boolean isAbsent(Caller caller) {
    return name == null && Files.notExists(ConfigSearch.nearest(caller));
  }
}

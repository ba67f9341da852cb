package dev.specsweep.sweep.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --bin} option of the commands that measure one build. */
final class BinOption {
  @Option(
      names = "--bin",
      paramLabel = "FILE",
      description = "The executable. Default: build the working tree.")
  @Nullable String name;

  Optional<String> executable() {
    return Optional.ofNullable(name);
  }
}

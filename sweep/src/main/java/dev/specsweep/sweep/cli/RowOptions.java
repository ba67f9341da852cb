package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.spec.SpecFilter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that select specs by what the record and the config say of them. */
final class RowOptions {
  @Mixin TagOption tags;

  @Option(
      names = "-k",
      paramLabel = "TEXT",
      description = "Only the specs that have this in their name.")
  @Nullable String text;

  @Option(
      names = "--cause",
      paramLabel = "TEXT",
      description = "Only the specs that have this in their recorded cause, or in its shape.")
  @Nullable String cause;

  SpecFilter filter(List<String> paths, boolean failedOnly) {
    return new SpecFilter(
        paths, tags.names, Optional.ofNullable(text), Optional.ofNullable(cause), failedOnly);
  }
}

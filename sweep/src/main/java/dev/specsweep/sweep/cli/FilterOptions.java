package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.spec.SpecFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and arguments that select specs. */
final class FilterOptions {
  @Mixin TagOption tags;

  @Option(
      names = "-k",
      paramLabel = "TEXT",
      description = "Only the specs that have this in their name.")
  @Nullable String text;

  @Parameters(
      paramLabel = "PATH",
      description = "Specs, folders or globs. Default: the whole suite.")
  List<String> paths = new ArrayList<>();

  SpecFilter filter(boolean failedOnly) {
    return new SpecFilter(paths, tags.names, Optional.ofNullable(text), failedOnly);
  }

  /** The same, as a command line's last words. */
  List<String> words() {
    return Stream.of(
            tags.names.stream().map(tag -> "--tag=" + tag),
            Stream.ofNullable(text).map(part -> "-k=" + part),
            Stream.of("--"),
            paths.stream())
        .flatMap(some -> some)
        .toList();
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.spec.SpecFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The options and arguments that select specs. */
final class FilterOptions {
  @Mixin RowOptions rows;

  @Parameters(
      paramLabel = "PATH",
      description = "Specs, folders or globs. Default: the whole suite.")
  List<String> paths = new ArrayList<>();

  SpecFilter filter(boolean failedOnly) {
    return rows.filter(paths, failedOnly);
  }

  /** The same, as a command line's last words. */
  List<String> words() {
    return Stream.of(
            rows.tags.names.stream().map(tag -> "--tag=" + tag),
            Stream.ofNullable(rows.text).map(part -> "-k=" + part),
            Stream.ofNullable(rows.cause).map(part -> "--cause=" + part),
            Stream.of("--"),
            paths.stream())
        .flatMap(some -> some)
        .toList();
  }
}

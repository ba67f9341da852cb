package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.spec.SpecFilter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The options of the commands that sweep once. */
final class SweepOptions {
  @Mixin JobsOption jobs;
  @Mixin TagOption tags;

  @Parameters(
      paramLabel = "PATH",
      description = "Specs, folders or globs. Default: the whole suite.")
  List<String> paths = new ArrayList<>();

  int workers() {
    return jobs.workers();
  }

  SpecFilter filter(boolean failedOnly) {
    return new SpecFilter(paths, tags.names, failedOnly);
  }
}

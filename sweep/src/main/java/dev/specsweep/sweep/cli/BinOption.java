package dev.specsweep.sweep.cli;

import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.Builder;
import dev.specsweep.gates.perf.measure.PerfProject;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --bin} option of the commands that measure one build. */
final class BinOption {
  @Option(
      names = "--bin",
      paramLabel = "FILE",
      description = "The executable. Default: build the working tree.")
  @Nullable String name;

  Build build(Builder builder, PerfProject project) {
    return name == null ? builder.workingTree() : Build.ofFile(name, project);
  }
}

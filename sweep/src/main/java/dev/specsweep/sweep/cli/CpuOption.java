package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.project.Project;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --cpu} option of the commands that compare with the record. */
final class CpuOption {
  @Option(
      names = "--cpu",
      paramLabel = "TIME",
      description = "Preview another CPU bound, which no override may exceed.")
  @Nullable String time;

  Project applyTo(Project project) {
    return time == null ? project : Flags.parse("--cpu", time, project::withCpu);
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Sweep, and compare with the record, which is never written.")
final class CheckCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin CheckOptions options;

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = config.project(context);
    return options.check(
        project,
        terminal,
        tolerance -> Check.run(project, sweep.paths, sweep.workers(), tolerance, context));
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Sweep, and compare with the record, which is never written.")
final class CheckCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin SweepOptions sweep;
  @Mixin CheckOptions options;

  @Override
  public int run(Context context, Terminal terminal) {
    List<Project> projects = SubjectOptions.projects(subjects.filesOfRecords(context), context);
    return options.check(
        projects,
        terminal,
        tolerance -> Check.run(projects, sweep.filter(false), sweep.workers(), tolerance, context));
  }
}

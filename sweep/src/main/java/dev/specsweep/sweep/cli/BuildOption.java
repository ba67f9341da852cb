package dev.specsweep.sweep.cli;

import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.command.SubjectBuild;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import java.nio.file.Files;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --no-build} option of the commands that run the subject. */
final class BuildOption {
  @Option(names = "--no-build", description = "Do not run subject.build first.")
  boolean skip;

  /** Builds the subjects, and gives them back. */
  List<Project> first(List<Project> projects, Context context) {
    if (!skip) {
      SubjectBuild.first(projects, context);
    }
    return projects;
  }

  Project first(Project project, Context context) {
    return first(List.of(project), context).get(0);
  }

  /** The same, for a command that is of no use without their records. A build can take long. */
  List<Project> ofRecorded(List<Project> projects, Context context) {
    projects.stream()
        .map(Project::record)
        .filter(record -> Files.notExists(record.verdicts()))
        .forEach(RecordFolder::require);
    return first(projects, context);
  }
}

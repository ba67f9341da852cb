package dev.specsweep.sweep.command;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Places;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A run's commands, with places that outlast the work folder, so that a person can repeat them. */
final class RerunFiles {
  private static final String FOLDER = "shown";

  private RerunFiles() {}

  /** Deletes what an earlier command left. */
  static void clear(Project project) {
    Folders.delete(project.state().prepare(FOLDER));
  }

  /**
   * Lays out the files that an interpreter's run of a job needs, and gives a command for each step.
   */
  static List<Invocation> prepare(
      Testbed testbed, Listing listing, Job job, Interpreter by, Launch launch) {
    Project project = testbed.project();
    SweepConfig.Suite suite = project.config().suite();
    Path lasting = project.state().prepare(FOLDER);
    boolean isCopy =
        suite.overlay().isPresent()
            || suite.setup().isPresent()
            || !testbed.formatFiles().isEmpty()
            || !job.files().isEmpty();
    Path tree = isCopy ? lasting.resolve("suite") : suite.root();
    if (isCopy && Files.notExists(tree)) {
      testbed.buildTreeIn(tree, listing);
      job.files()
          .forEach(
              (name, text) -> Folders.substitute(OsText.resolve(tree, name), OsText.encode(text)));
    }
    RunFolders folders =
        new RunFolders(
            OsText.of(
                lasting.resolve(
                    by.name() + (project.name().isEmpty() ? "" : "-" + project.name()))));
    Stream.of(folders.home(), folders.tmp(), folders.cwd())
        .map(OsText::path)
        .forEach(Folders::create);
    job.staged(launch)
        .forEach(
            (name, content) ->
                TextFiles.replace(
                    Folders.create(OsText.path(folders.staged())).resolve(name),
                    OsText.decode(content)));
    return job.invocations(
        testbed.commands(), by, launch, new Places(OsText.of(tree), tree, folders));
  }
}

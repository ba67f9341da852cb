package dev.specsweep.sweep.command.show;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.sandbox.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A run's commands, with places that outlast the work folder, so that a person can repeat them. */
final class RerunFiles {
  private static final String FOLDER = "shown";

  private RerunFiles() {}

  static Path folder(Project project) {
    return project.state().prepare(FOLDER);
  }

  /** Deletes what an earlier command left. */
  static void clear(Project project) {
    Folders.delete(folder(project));
  }

  /**
   * Lays out the files that an interpreter's run of a job needs, and gives a command for each step.
   */
  static List<Invocation> prepare(Result result, Interpreter by) {
    Job job = result.ranAs();
    Testbed testbed = job.testbed();
    Project project = testbed.project();

    Path lasting = folder(project);
    // What a run wrote may have been in the suite, and the user's own must stay as it is.
    boolean isCopy =
        testbed.suite().hasAdditions()
            || !job.files().isEmpty()
            || result.runs().stream().anyMatch(run -> run.outcome().usage().scratch().bytes() > 0);
    Path tree = isCopy ? lasting.resolve("suite") : project.config().suite().root();
    if (isCopy && Files.notExists(tree)) {
      testbed.suite().copyTo(tree, testbed.commands());
      job.files()
          .forEach(
              (name, text) -> Folders.substitute(OsText.resolve(tree, name), OsText.encode(text)));
    }
    RunFolders folders =
        new RunFolders(
            OsText.of(
                lasting.resolve(
                    by.name()
                        + (project.name().isEmpty() ? "" : "-" + project.name())
                        + (job.settings().stated().has(Directive.SCENARIOS)
                            ? "." + job.settings().scenario().replace("/", ".")
                            : ""))));
    Stream.of(folders.home(), folders.tmp(), folders.cwd())
        .map(OsText::path)
        .forEach(Folders::create);
    Request request = job.request(by, result.scenario().launch(by), Places.onHost(tree, folders));
    request
        .staged()
        .forEach(
            (name, content) ->
                TextFiles.replace(
                    Folders.create(OsText.path(folders.staged())).resolve(name),
                    OsText.decode(content)));
    return request.steps();
  }
}

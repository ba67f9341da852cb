package dev.specsweep.sweep.command;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.ShellWords;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Commands;
import dev.specsweep.sweep.testbed.Places;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code show}: runs one spec, and keeps all that there is to say about it. */
public final class Show {
  /** One of the runs that decided the row, and a shell command that does it again. */
  public record Repeatable(Run run, String command) {}

  /**
   * What came of it.
   *
   * @param runs the reference's first
   * @param unmet the spec's lines whose expectations failed
   */
  public record Report(Result result, List<Repeatable> runs, List<String> unmet) {
    public boolean passed() {
      return result.judgement().isMatch() || result.judgement().verdict() == Verdict.SKIP;
    }
  }

  private Show() {}

  public static Report run(Project project, String argument, Context context) {
    Selection selection = project.selectOne(argument);
    try (WorkFolder work = context.openWorkFolder()) {
      Testbed testbed = Testbed.open(work, project, selection.suite(), context);
      Scheduler scheduler = new Scheduler(testbed, 1);
      Result result = scheduler.runOne(selection.specs().get(0));
      if (result.judgement().isMatch()) {
        project.format().requireTestable(selection.all(), testbed.files(Map.of()));
        ReferenceHealth health = new ReferenceHealth(project.format());
        health.note(result);
        health.requireSomethingCompared(selection, scheduler);
      }

      // The work folder goes when this command ends, so the commands must name lasting places.
      SweepConfig.Suite suite = project.config().suite();
      Path lasting = project.state().prepare("shown");
      Folders.delete(lasting);
      Path tree = suite.root();
      if (suite.overlay().isPresent()
          || suite.setup().isPresent()
          || !project.format().treeFiles().isEmpty()) {
        tree = lasting.resolve("suite");
        testbed.buildTreeIn(tree, selection.suite());
      }
      List<Repeatable> runs = new ArrayList<>();
      for (Run run :
          Stream.concat(result.reference().stream(), result.subject().stream()).toList()) {
        Places places =
            new Places(
                OsText.of(tree), tree, new RunFolders(OsText.of(lasting.resolve(run.by().name()))));
        runs.add(new Repeatable(run, repeat(testbed.commands(), result.spec(), run, places)));
      }
      return new Report(
          result,
          runs,
          result
              .subject()
              .map(run -> result.scenario().unmet(run.transcript(), testbed.classifier()))
              .orElse(List.of()));
    }
  }

  private static String repeat(Commands commands, SpecId spec, Run run, Places places) {
    RunFolders folders = places.folders();
    Stream.of(folders.home(), folders.tmp(), folders.cwd())
        .map(OsText::path)
        .forEach(Folders::create);
    run.launch()
        .files()
        .forEach(
            (name, content) ->
                TextFiles.replace(
                    Folders.create(OsText.path(folders.staged())).resolve(name),
                    OsText.decode(content)));
    return ShellWords.command(
        commands.forSpec(run.by(), run.launch(), spec, places), commands.passed());
  }
}

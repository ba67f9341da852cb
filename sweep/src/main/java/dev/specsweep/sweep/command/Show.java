package dev.specsweep.sweep.command;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.ShellWords;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Commands;
import dev.specsweep.sweep.testbed.Places;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** {@code show}: runs one spec, and keeps all that there is to say about it. */
public final class Show {
  /** One of the runs that decided the row, and a shell command that does it again. */
  public record Repeatable(Run run, String command) {}

  /**
   * What came of it.
   *
   * @param row the spec's, or that of the one of its reported cases that was asked for
   * @param line where a case that was split from its file begins
   * @param runs the reference's first
   * @param unmet the spec's lines whose expectations failed
   * @param lastCase the last that a subject which did not get to its end reported
   */
  public record Report(
      Result result,
      Row row,
      OptionalInt line,
      List<Repeatable> runs,
      List<String> unmet,
      Optional<String> lastCase) {
    public boolean passed() {
      return row.judgement().isMatch() || row.judgement().verdict() == Verdict.SKIP;
    }
  }

  private Show() {}

  public static Report run(Project project, String argument, Context context) {
    Selection selection = Specs.selectOne(project, argument, context);
    try (WorkFolder work = context.openWorkFolder()) {
      Testbed testbed = Testbed.open(work, project, selection, context);
      Scheduler scheduler = new Scheduler(testbed, 1);
      Result result = scheduler.runOne(selection.specs().get(0));
      if (result.judgement().isMatch()) {
        testbed.requireTestable(selection);
        ReferenceHealth health = new ReferenceHealth(project.format());
        health.note(result);
        health.requireSomethingCompared(selection, scheduler);
      }
      boolean gotToItsEnd =
          result.judgement().isMatch() || result.judgement().where().has(Where.Aspect.CASES);
      // A case that the run did not get to has no row, and the file's says why.
      SpecId asked =
          !gotToItsEnd
                  && result.cases().keySet().stream()
                      .map(result.spec()::withCase)
                      .noneMatch(selection.named().rows())
              ? result.spec()
              : selection.asked(argument, result.cases().keySet());
      Optional<Transcript> got = result.subject().map(Run::transcript);
      Classifier classifier = testbed.classifierFor(result.spec());
      return new Report(
          result,
          new Row(asked, result.rowOf(asked)),
          Stream.ofNullable(selection.split().get(asked)).mapToInt(SplitCase::line).findFirst(),
          repeatable(testbed, selection.suite(), result),
          got.map(run -> result.scenario().unmet(run, classifier)).orElse(List.of()),
          got.filter(run -> !gotToItsEnd)
              .flatMap(run -> result.scenario().lastCase(run, classifier)));
    }
  }

  /** The work folder goes when this command ends, so the commands must name lasting places. */
  private static List<Repeatable> repeatable(Testbed testbed, Listing listing, Result result) {
    Project project = testbed.project();
    SweepConfig.Suite suite = project.config().suite();
    Path lasting = project.state().prepare("shown");
    Folders.delete(lasting);
    boolean isCopy =
        suite.overlay().isPresent()
            || suite.setup().isPresent()
            || !project.format().treeFiles().isEmpty()
            || !result.job().files().isEmpty();
    Path tree = isCopy ? lasting.resolve("suite") : suite.root();
    if (isCopy) {
      testbed.buildTreeIn(tree, listing);
      result
          .job()
          .files()
          .forEach(
              (name, text) -> Folders.substitute(OsText.resolve(tree, name), OsText.encode(text)));
    }
    return Stream.concat(result.reference().stream(), result.subject().stream())
        .map(
            run ->
                new Repeatable(
                    run,
                    repeat(
                        testbed.commands(),
                        result.job(),
                        run,
                        new Places(
                            OsText.of(tree),
                            tree,
                            new RunFolders(OsText.of(lasting.resolve(run.by().name())))))))
        .toList();
  }

  private static String repeat(Commands commands, Job job, Run run, Places places) {
    RunFolders folders = places.folders();
    Stream.of(folders.home(), folders.tmp(), folders.cwd())
        .map(OsText::path)
        .forEach(Folders::create);
    job.staged(run.launch())
        .forEach(
            (name, content) ->
                TextFiles.replace(
                    Folders.create(OsText.path(folders.staged())).resolve(name),
                    OsText.decode(content)));
    return job.invocations(commands, run.by(), run.launch(), places).stream()
        .map(step -> ShellWords.command(step, commands.passed()))
        .collect(joining(" && "));
  }
}

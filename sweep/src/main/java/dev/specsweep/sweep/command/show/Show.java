package dev.specsweep.sweep.command.show;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.stack.Debugger;
import dev.specsweep.sweep.command.stack.NativeStack;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** {@code show}: runs one spec, and keeps all that there is to say about it. */
public final class Show {
  /** A run, the row of its scenario, and a shell command that does it again. */
  public record Repeatable(RunResult run, Judgement row, String command) {}

  /**
   * What came of it.
   *
   * @param row the spec's, or that of the one of its reported cases that was asked for
   * @param line where a case that was split from its file begins
   * @param runs those of the scenario that decided, the reference's first
   * @param others those of the spec's other scenarios
   * @param unmet the spec's lines whose expectations failed
   * @param notes what its lines ask for, and what may have let it pass: masks and alternatives
   * @param lastCase the last that a subject which did not get to its end reported
   */
  public record Report(
      Result result,
      CompareRules rules,
      Row row,
      OptionalInt line,
      List<Repeatable> runs,
      List<Repeatable> others,
      List<String> unmet,
      List<String> notes,
      Optional<String> lastCase,
      Optional<NativeStack> stack) {
    public boolean passed() {
      return row.judgement().isMatch() || row.judgement().verdict() == Verdict.SKIP;
    }
  }

  private Show() {}

  /** Runs a spec under each subject. */
  public static Map<String, Report> run(
      List<Project> projects, Target target, Optional<Debugger> debugger, Context context) {
    try (Workspace workspace = new Workspace(context)) {
      List<Result> results =
          target.run(target.prepare(workspace, projects), workspace.engine().withWorkers(1));
      RerunFiles.clear(projects.get(0));
      return BySubject.map(
          BySubject.index(results, result -> result.job().subject()),
          result -> report(result, target, debugger, workspace.engine().withWorkers(1)));
    }
  }

  private static Report report(
      Result result, Target target, Optional<Debugger> debugger, Engine engine) {
    Testbed testbed = result.job().testbed();
    Selection selection = testbed.selection();
    if (result.judgement().isMatch() && target.file().isEmpty()) {
      testbed.requireTestable();
      ReferenceHealth health = new ReferenceHealth(testbed.project().format());
      health.note(result);
      health.requireSomethingCompared(testbed, engine);
    }
    boolean gotToItsEnd =
        result.judgement().isMatch() || result.judgement().where().has(Where.Aspect.CASES);
    // A case that the run did not get to has no row, and the file's says why.
    SpecId asked =
        target.file().isPresent()
                || (!gotToItsEnd
                    && result.cases().keySet().stream()
                        .map(result.spec()::withCase)
                        .noneMatch(selection.named().rows()))
            ? result.spec()
            : target.rowIn(result);
    Optional<Transcript> got = result.subject().map(RunResult::transcript);
    Classifier classifier = result.classifier();
    Optional<NativeStack> stack = debugger.flatMap(it -> it.stackOf(result, engine));
    if (debugger.isPresent() && stack.isEmpty()) {
      engine
          .context()
          .warn()
          .accept(
              BySubject.label(
                  testbed.name(),
                  Debugger.hasAStack(result)
                      ? "--stack: the debugger saw no function of the subject; build it with symbols (-g), or try `show --under gdb`"
                      : "--stack: the subject neither crashed nor passed a bound, so there is no stack"));
    }
    return new Report(
        result,
        classifier.rules(),
        new Row(asked, result.rowOf(asked)),
        Stream.ofNullable(asked.isCase() ? selection.split().get(asked) : null)
            .mapToInt(SplitCase::line)
            .findFirst(),
        repeatable(testbed, result),
        result.byScenario().stream()
            .filter(
                one ->
                    result.job().settings().stated().has(Directive.SCENARIOS)
                        && !one.ranAs()
                            .settings()
                            .scenario()
                            .equals(result.ranAs().settings().scenario()))
            .flatMap(one -> repeatable(testbed, one).stream())
            .toList(),
        result.unmet(),
        notes(result, classifier.rules()),
        got.filter(run -> !gotToItsEnd).flatMap(run -> result.scenario().lastCase(run, classifier)),
        stack);
  }

  private static List<String> notes(Result result, CompareRules rules) {
    List<String> notes = new ArrayList<>();
    SuiteFiles files = result.job().testbed().files(Map.of());
    for (SpecSettings.Said said : result.job().settings().said()) {
      said.line()
          .filter(line -> !said.says().keys().isEmpty())
          .ifPresent(
              line ->
                  notes.add(
                      "line "
                          + files.lineInFile(result.spec(), line.number())
                          + " gives "
                          + String.join(" and ", said.says().keys())
                          + (said.scenarios().isEmpty()
                              ? ""
                              : " in " + String.join(" and ", said.scenarios()))
                          + ": "
                          + Escapes.clip(line.text().strip(), 200)));
    }
    if (result.unmasked().verdict() == Verdict.DIFF) {
      result
          .reference()
          .map(RunResult::transcript)
          .filter(run -> !run.succeeded())
          .map(result.classifier()::errorLine)
          .filter(error -> !error.isEmpty())
          .ifPresent(error -> notes.add("the reference fails: " + Escapes.clip(error, 200)));
      if (hasOnlyAnotherOrder(result)) {
        notes.add(
            "its stdout has the wanted lines in another order, which compare.order = \"any\" allows");
      }
    }
    int failed = result.unmasked().cause().runLine();
    if (failed > 0 && failed <= result.ranAs().settings().run().size()) {
      notes.add(
          Cause.RUN_LINE + failed + " is: " + result.ranAs().settings().run().get(failed - 1));
    }
    for (RunResult run : result.evidence()) {
      for (Channel channel : rules.channels()) {
        if (rules.streams().contains(channel) || result.scenario().statesAllOf(channel)) {
          rules
              .masksUsedOn(channel, run.transcript().text(channel))
              .forEach(
                  mask ->
                      notes.add(
                          "masked in the "
                              + run.by().name()
                              + "'s "
                              + channel.label()
                              + ": "
                              + mask));
        }
      }
    }
    result
        .subject()
        .flatMap(run -> result.scenario().alternativeMet(run.transcript(), rules))
        .ifPresent(name -> notes.add("its stdout is the answer in " + name));
    return notes;
  }

  private static boolean hasOnlyAnotherOrder(Result result) {
    List<String> both =
        Stream.concat(
                result.wanted().stream(), result.subject().map(RunResult::transcript).stream())
            .map(Transcript::stdout)
            .toList();
    return result.unmasked().where().has(Where.Aspect.STDOUT)
        && both.size() == 2
        && both.get(0).length() == both.get(1).length()
        && Lines.of(both.get(0)).sorted().toList().equals(Lines.of(both.get(1)).sorted().toList());
  }

  /** The reference's first. */
  private static List<Repeatable> repeatable(Testbed testbed, Result result) {
    return Stream.concat(result.reference().stream(), result.subject().stream())
        .map(
            run ->
                new Repeatable(
                    run,
                    result.byScenario().stream()
                        .filter(one -> one.ranAs().settings().scenario().equals(run.scenario()))
                        .findFirst()
                        .orElse(result)
                        .unmasked(),
                    RerunFiles.prepare(result, run.by()).stream()
                        .map(step -> ShellWords.command(step, testbed.commands().passed()))
                        .collect(joining(" && "))))
        .toList();
  }
}

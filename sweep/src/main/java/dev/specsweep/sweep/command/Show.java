package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Lane;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.SuiteReading;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.ShellWords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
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
      CompareRules rules,
      Row row,
      OptionalInt line,
      List<Repeatable> runs,
      List<String> unmet,
      Optional<String> lastCase) {
    public boolean passed() {
      return row.judgement().isMatch() || row.judgement().verdict() == Verdict.SKIP;
    }
  }

  /** After shorter runs, a look at each file of a large suite would be much of the wait. */
  private static final Duration WORTH_VERIFYING = Duration.ofSeconds(1);

  private Show() {}

  /** Runs a spec under each subject. */
  public static Map<String, Report> run(List<Project> projects, String argument, Context context) {
    return SuiteReading.of(
        context, SuiteReading.Way.BRIEF, reading -> run(projects, argument, reading));
  }

  private static Map<String, Report> run(
      List<Project> projects, String argument, SuiteReading reading) {
    Context context = reading.context();
    try (WorkFolder work = context.openWorkFolder()) {
      List<Target> targets = reading.select(work, projects, SpecFilter.of(List.of(argument)));
      Selection selection = targets.get(0).selection();
      selection.requireOne(argument);
      Map<String, Testbed> testbeds =
          BySubject.index(
              Testbed.open(work, targets, context, new Stopwatch(), Testbed.TreeLife.KEPT),
              testbed -> testbed.project().name());
      Map<String, Result> results = new ConcurrentHashMap<>();
      List<Lane> lanes = new ArrayList<>();
      testbeds.forEach(
          (name, testbed) ->
              lanes.add(
                  new Lane(
                      new Scheduler(testbed, 1),
                      Job.of(selection.specs(), testbed),
                      result -> results.put(name, result))));
      long start = System.nanoTime();
      lanes.forEach(lane -> lane.scheduler().prove());
      Scheduler.runTogether("", lanes, List.of());

      RerunFiles.clear(projects.get(0));
      return BySubject.map(
          testbeds,
          testbed ->
              report(
                  testbed,
                  selection,
                  argument,
                  requireNonNull(results.get(testbed.project().name()))));
    }
  }

  private static Report report(
      Testbed testbed, Selection selection, String argument, Result result) {
    if (result.judgement().isMatch()) {
      testbed.requireTestable(selection);
      ReferenceHealth health = new ReferenceHealth(testbed.project().format());
      health.note(result);
      health.requireSomethingCompared(selection, new Scheduler(testbed, 1));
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
        classifier.rules(),
        new Row(asked, result.rowOf(asked)),
        Stream.ofNullable(selection.split().get(asked)).mapToInt(SplitCase::line).findFirst(),
        repeatable(testbed, selection.suite(), result),
        got.map(run -> result.scenario().unmet(run, classifier)).orElse(List.of()),
        got.filter(run -> !gotToItsEnd)
            .flatMap(run -> result.scenario().lastCase(run, classifier)));
  }

  /** The reference's first. */
  private static List<Repeatable> repeatable(Testbed testbed, Listing listing, Result result) {
    return Stream.concat(result.reference().stream(), result.subject().stream())
        .map(
            run ->
                new Repeatable(
                    run,
                    RerunFiles.prepare(testbed, listing, result.job(), run.by(), run.launch())
                        .stream()
                        .map(step -> ShellWords.command(step, testbed.commands().passed()))
                        .collect(joining(" && "))))
        .toList();
  }
}

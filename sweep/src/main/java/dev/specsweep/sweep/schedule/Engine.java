package dev.specsweep.sweep.schedule;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.exec.Batch;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Gives each job its result. The results do not depend on the workers or the order.
 *
 * @param prompt whether each result is told before its worker goes on. Otherwise it may wait a
 *     moment, since work in bulk costs far less than work between two runs
 * @param stopping whether to give the work up, by throwing {@link Cancelled}
 */
public record Engine(
    Sandboxes sandboxes, Context context, int workers, boolean prompt, BooleanSupplier stopping) {
  /** An engine that stops when the command is interrupted. */
  public Engine(Sandboxes sandboxes, Context context, int workers) {
    this(sandboxes, context, workers, false, context.interrupt());
  }

  public Engine withWorkers(int count) {
    return new Engine(sandboxes, context, count, prompt, stopping);
  }

  public Engine in(Sandboxes other) {
    return new Engine(other, context, workers, prompt, stopping);
  }

  public Engine promptly() {
    return new Engine(sandboxes, context, workers, true, stopping);
  }

  /** This engine, with one more reason to stop. */
  public Engine until(BooleanSupplier done) {
    return new Engine(
        sandboxes, context, workers, prompt, () -> stopping.getAsBoolean() || done.getAsBoolean());
  }

  /** This engine, which also stops once some time has passed from now. */
  public Engine within(Duration time) {
    long start = System.nanoTime();
    return until(() -> Duration.ofNanos(System.nanoTime() - start).compareTo(time) > 0);
  }

  /**
   * Runs jobs, starting them in their order where it can. It pulls them and tells the events on the
   * caller's thread, and ends once none is running and there is no next one. Neighbours that are
   * one spec's jobs for several subjects take turns on one worker, so that the reference runs once.
   */
  public void run(Iterator<Job> jobs, Consumer<Event> events) {
    new Dispatcher(this, jobs, event -> {}, events).run();
  }

  /**
   * The same, with their progress shown.
   *
   * @param doneBefore the rows that count as progress already
   * @param usual how long a job took the last time
   * @param onWorker is told of each attempt first, on the thread that made it
   */
  public void run(
      String title,
      List<Job> jobs,
      Collection<Judgement> doneBefore,
      Function<Job, Optional<Duration>> usual,
      Consumer<Event> onWorker,
      Consumer<Event> events) {
    Duration expected =
        jobs.stream()
            .map(job -> usual.apply(job).orElse(Duration.ZERO))
            .reduce(Duration.ZERO, Duration::plus);
    try (Progress.Display display =
        context.progress().begin(title, doneBefore.size() + jobs.size(), doneBefore, expected)) {
      new Dispatcher(
              this,
              jobs.iterator(),
              onWorker,
              event -> {
                if (event instanceof Event.Finished finished) {
                  display.decided(
                      finished.result().judgement().verdict(),
                      usual.apply(finished.attempt().job()));
                } else if (event instanceof Event.Tick tick) {
                  display.show(
                      tick.jobs().stream()
                          .map(
                              one ->
                                  new Progress.Running(
                                      BySubject.label(
                                          one.job().subject(), one.job().id().toString()),
                                      one.since(),
                                      Batch.admits(one.job())
                                          ? Optional.empty()
                                          : usual.apply(one.job())))
                          .toList());
                }
                events.accept(event);
              })
          .run();
    }
  }

  /** Runs jobs with their progress shown, for a caller that wants only their results. */
  public void run(String title, List<Job> jobs, Consumer<Result> results) {
    run(title, jobs, List.of(), job -> Optional.empty(), event -> {}, onlyResults(results));
  }

  /** Runs a few jobs, and shows nothing. */
  public List<Result> resultsOf(List<Job> jobs) {
    List<Result> results = new ArrayList<>();
    run(jobs.iterator(), onlyResults(results::add));
    return results;
  }

  private static Consumer<Event> onlyResults(Consumer<Result> results) {
    return event -> {
      if (event instanceof Event.Finished finished) {
        results.accept(finished.result());
      }
    };
  }

  /** Proves the interpreters, and runs the one selected spec under each subject. */
  public List<Result> runOne(List<Testbed> testbeds) {
    return runOne(testbeds, testbed -> Job.of(testbed.selection().specs().get(0), testbed));
  }

  /** The same, for any job. */
  public List<Result> runOne(List<Testbed> testbeds, Function<Testbed, Job> jobOf) {
    testbeds.forEach(this::prove);
    Map<String, Result> results = new HashMap<>();
    List<Job> jobs = testbeds.stream().map(jobOf).toList();
    withWorkers(1).run("", jobs, result -> results.put(result.job().subject(), result));
    return jobs.stream().map(job -> requireNonNull(results.get(job.subject()))).toList();
  }

  /** Lets the format make sure that the interpreters can be judged. */
  public void prove(Testbed testbed) {
    // However tight the config's bounds are, they are for specs, and must not fail the proof.
    SpecSettings settings =
        new SpecSettings(
                new SpecSettings.Defaults(
                    Bounds.DEFAULT,
                    testbed.config().sandbox().isolation(),
                    Optional.empty(),
                    CompareRules.DEFAULT),
                List.of())
            .imposing(Directive.EXCLUSIVE, true);
    testbed
        .project()
        .format()
        .proof()
        .ifPresent(
            plan ->
                resultsOf(
                    List.of(
                        new Job(
                            testbed,
                            new SpecId("proof"),
                            plan,
                            settings,
                            Map.of(),
                            SplitCase.Input.NONE,
                            ShortCuts.NONE))));
  }
}

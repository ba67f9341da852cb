package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.error.FatalReport;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.HelperLost;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.Supervisor;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.sandbox.Capture;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One run of one interpreter, step after step. Its output stays where it was captured until it is
 * read.
 */
final class Execution implements Supervisor, AutoCloseable {
  /** What is kept of the output of a run that went over a bound, which is never compared. */
  private static final int EXCERPT = 64 << 10;

  private final Worker worker;
  private final Job job;
  private final Interpreter by;

  private final ReadyPlan.Start commands;
  private final long start;
  private final List<Run.Step> steps = new ArrayList<>();
  private Capture stdout = new Capture();
  private Capture stderr = new Capture();
  private boolean goesOn;
  private boolean crowding;
  private boolean wrote;
  private boolean unstarted;

  private Execution(Worker worker, Job job, Interpreter by, Scenario scenario) {
    this.worker = worker;
    this.job = job;
    this.by = by;

    this.commands = ReadyPlan.start(job, scenario, by, worker);
    this.start = worker.sandbox().runner().nextStart();
  }

  /** Runs an interpreter's steps until one fails. */
  static Execution of(Worker worker, Job job, Interpreter by, Scenario scenario) {
    Execution execution = new Execution(worker, job, by, scenario);
    try {
      execution.run();
      return execution;
    } catch (RuntimeException e) {
      execution.close();
      throw e;
    }
  }

  private void run() {
    Sandbox sandbox = worker.sandbox();
    Runner runner = sandbox.runner();
    job.staged(commands.launch()).forEach(runner::stage);
    job.files()
        .forEach(
            (name, text) ->
                runner.substitute(
                    sandbox.places().suite() + "/" + name,
                    OsText.encode(text),
                    job.settings().bounds()));
    for (Invocation invocation : commands.steps()) {
      close();
      Path spill = worker.testbed().sandboxes().spill();
      stdout = new Capture(spill);
      stderr = new Capture(spill);
      goesOn = false;
      Outcome outcome = runStep(runner, invocation);
      steps.add(
          new Run.Step(
              by.steps().get(steps.size()).name(), outcome, goesOn ? stderr.text(EXCERPT) : ""));
      if (!goesOn || wasStopped()) {
        return;
      }
    }
  }

  private Outcome runStep(Runner runner, Invocation invocation) {
    try {
      return runner.run(invocation, job.settings().bounds(), stdout, stderr, this);
    } catch (HelperLost e) {
      // A killed run is repeated alone. If the helper dies again, the spec is killing it.
      return new Outcome(new Ending.Signalled(Signals.KILL), Usage.NONE);
    } catch (Runner.CannotStart e) {
      if (steps.isEmpty()
          || !e.isTheProgramsFault
          || !Placeholders.variesByRun(by.steps().get(steps.size()).command().program())) {
        throw e;
      }
      return notMade(invocation);
    } finally {
      if (crowding) {
        crowding = false;
        worker.crowding().end();
      }
    }
  }

  /**
   * A step that succeeds and leaves no program for the next is the interpreter's failure. A shell
   * would say 127.
   */
  private Outcome notMade(Invocation invocation) {
    unstarted = true;
    try {
      stderr.write(
          OsText.encode(
              "error: the steps before left no program that starts at "
                  + invocation.program()
                  + "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Outcome(new Ending.Exited(127), Usage.NONE);
  }

  /** A compiler under a sanitizer can report an error, and still succeed. */
  @Override
  public boolean hasNextStep(Ending.Status status) {
    goesOn =
        steps.size() + 1 < by.steps().size()
            && status.equals(new Ending.Exited(0))
            && (by.isReference()
                || !worker.testbed().classifier().rules().reports()
                || FatalReport.in(stderr.text(1 << 20)).isEmpty());
    return goesOn;
  }

  private Outcome outcome() {
    return steps.get(steps.size() - 1).outcome();
  }

  private boolean wasStopped() {
    return outcome().ending() instanceof Ending.Exceeded;
  }

  /** Of a stopped run that reports cases, {@code show} names the last. */
  private boolean isReadWhole() {
    return !wasStopped()
        || (worker.testbed().config().cases().isPresent()
            && !(outcome().ending() instanceof Ending.Exceeded over
                && over.bound() == Bound.OUTPUT));
  }

  /** How many bytes {@link #read} will take. */
  long size() {
    return isReadWhole() ? stdout.size() + stderr.size() : 0;
  }

  @SuppressWarnings("ReferenceEquality") // As in ReadyPlan.
  boolean isOf(Interpreter other, Scenario scenario) {
    return by == other && commands.scenario() == scenario;
  }

  boolean wroteToTree() {
    return wrote;
  }

  /** Reads the output; only its start, if it will not be judged. */
  Run read(Scenario scenario, Run.Origin origin, boolean spoilt) {
    int most = spoilt || !isReadWhole() ? EXCERPT : Integer.MAX_VALUE;
    String failed =
        unstarted || steps.size() < by.steps().size() ? steps.get(steps.size() - 1).name() : "";
    return new Run(
        by,
        scenario.name(),
        commands.launch(),
        List.copyOf(steps),
        new Transcript(outcome().ending(), stdout.text(most), stderr.text(most), failed)
            .map(worker.sandbox().places()::hide),
        start,
        origin);
  }

  @Override
  public void crowding() {
    crowding = true;
    worker.crowding().begin();
  }

  @Override
  public boolean cancelled() {
    return worker.stopping().getAsBoolean()
        || worker.withOthers().filter(SharedTree::isKnownWritten).isPresent();
  }

  @Override
  public long writtenElsewhere() {
    return worker.alone().map(SharedTree::writtenSoFar).orElse(ByteSize.ZERO).bytes();
  }

  @Override
  public long clearElsewhere() {
    Optional<SharedTree> written = worker.alone().filter(SharedTree::isWritten);
    wrote |= written.isPresent();
    return written.map(SharedTree::restore).orElse(ByteSize.ZERO).bytes();
  }

  @Override
  public void close() {
    stdout.close();
    stderr.close();
  }
}

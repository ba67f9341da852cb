package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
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
import dev.specsweep.sweep.format.Answers;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.Capture;
import dev.specsweep.sweep.testbed.Sandbox;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.cache.Answer;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The runs of one attempt. Each interpreter runs at most once in a scenario, however often its
 * answer is asked for, so one run of the reference serves every judgement that needs it.
 */
final class JobRuns implements Supervisor {
  /** What is kept of the output of a run that went over a bound, which is never compared. */
  private static final int EXCERPT = 64 << 10;

  /** Something wrote to the shared tree while this attempt was in it with others. */
  static final class Overlap extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Worker worker;
  private final Testbed testbed;
  private final Sandbox sandbox;
  private final Job job;
  private final CachedAnswers cached;
  private final List<Run> all = new ArrayList<>();
  private final IdentityHashMap<Scenario, List<Run>> byScenario = new IdentityHashMap<>(2);
  private final Map<String, Answer> fresh = new HashMap<>();
  private boolean wrote;

  JobRuns(Worker worker, Job job, CachedAnswers cached) {
    this.worker = worker;
    this.testbed = worker.testbed();
    this.sandbox = worker.sandbox();
    this.job = job;
    this.cached = cached;
  }

  List<Run> all() {
    return all;
  }

  List<Run> of(Scenario scenario) {
    return byScenario.computeIfAbsent(scenario, absent -> new ArrayList<>(2));
  }

  boolean wroteToTree() {
    return wrote;
  }

  Map<String, Answer> freshAnswers() {
    return fresh;
  }

  Answers answers(Scenario scenario) {
    return new Answers() {
      @Override
      public Transcript subject() {
        return answer(testbed.config().subject(), scenario);
      }

      @Override
      public Transcript reference() {
        return answer(testbed.config().requireReference(), scenario);
      }
    };
  }

  private Transcript answer(Interpreter by, Scenario scenario) {
    for (Run run : of(scenario)) {
      if (run.by().name().equals(by.name())) {
        return run.transcript();
      }
    }
    Run run = run(by, scenario);
    all.add(run);
    of(scenario).add(run);
    if (!run.cached()) {
      refuseOverlap();
    }
    return run.transcript();
  }

  private Run run(Interpreter by, Scenario scenario) {
    Launch launch = scenario.launch(by);
    Invocation invocation = testbed.commands().forSpec(by, launch, job.id(), sandbox.places());
    long start = System.nanoTime();
    String key =
        by.isReference() && cached.cache().isPresent()
            ? CachedAnswers.key(job, invocation, launch, sandbox.places())
            : null;
    Optional<Answer> known = key == null ? Optional.empty() : cached.get(job, key);
    Answer answer = known.isPresent() ? known.get() : execute(invocation, launch);
    if (key != null && known.isEmpty()) {
      fresh.put(key, answer);
    }
    return new Run(
        by,
        scenario.name(),
        launch,
        answer.outcome(),
        answer.transcript(),
        start,
        known.isPresent());
  }

  private Answer execute(Invocation invocation, Launch launch) {
    Runner runner = sandbox.runner();
    Bounds bounds = job.settings().bounds();
    launch.files().forEach(runner::stage);
    job.files()
        .forEach(
            (name, text) ->
                runner.substitute(
                    sandbox.places().suite() + "/" + name, OsText.encode(text), bounds));
    try (Capture stdout = new Capture(testbed.work().path());
        Capture stderr = new Capture(testbed.work().path())) {
      Outcome outcome;
      try {
        outcome = runner.run(invocation, bounds, stdout, stderr, this);
      } catch (HelperLost e) {
        // A killed run is repeated alone. If the helper dies again, the spec is killing it.
        outcome = new Outcome(new Ending.Signalled(Signals.KILL), Usage.NONE);
      }
      int most = outcome.ending() instanceof Ending.Exceeded ? EXCERPT : Integer.MAX_VALUE;
      return new Answer(
          outcome,
          new Transcript(outcome.ending(), stdout.text(most), stderr.text(most))
              .map(sandbox.places()::hide));
    }
  }

  /** The guard of a tree in which other workers are running too. */
  private Optional<SharedTree> withOthers() {
    return worker.soleUser() ? Optional.empty() : sandbox.guard();
  }

  /** The guard of a tree in which any write is this job's. */
  private Optional<SharedTree> alone() {
    return worker.soleUser() ? sandbox.guard() : Optional.empty();
  }

  void refuseOverlap() {
    if (withOthers().filter(SharedTree::isWritten).isPresent()) {
      throw new Overlap();
    }
  }

  @Override
  public boolean cancelled() {
    return worker.stopping().getAsBoolean()
        || withOthers().filter(SharedTree::isKnownWritten).isPresent();
  }

  @Override
  public long writtenElsewhere() {
    return alone().map(SharedTree::writtenSoFar).orElse(ByteSize.ZERO).bytes();
  }

  @Override
  public long clearElsewhere() {
    Optional<SharedTree> written = alone().filter(SharedTree::isWritten);
    wrote |= written.isPresent();
    return written.map(SharedTree::restore).orElse(ByteSize.ZERO).bytes();
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Traces;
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
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.Capture;
import dev.specsweep.sweep.testbed.Sandbox;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.cache.Answer;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one attempt. Each interpreter runs at most once in a scenario, however often its
 * answer is asked for, so one run of the reference serves every judgement that needs it.
 */
final class JobRuns implements Supervisor {
  /** What is kept of the output of a run that went over a bound, which is never compared. */
  private static final int EXCERPT = 64 << 10;

  private static final int LARGE = 256 << 10;

  /** Something wrote to the shared tree while this attempt was in it with others. */
  static final class Overlap extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Worker worker;
  private final Testbed testbed;
  private final Sandbox sandbox;
  private final Job job;
  private final CachedAnswers cached;
  private final OutputRoom room;
  private final List<Run> all = new ArrayList<>();
  private final IdentityHashMap<Scenario, List<Run>> byScenario = new IdentityHashMap<>(2);
  private final Map<String, Answer> fresh = new HashMap<>();
  private boolean wrote;
  private boolean crowding;

  JobRuns(Worker worker, Job job, CachedAnswers cached, OutputRoom room) {
    this.room = room;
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

      @Override
      public Transcript referenceAgain() {
        Interpreter by = testbed.config().requireReference();
        try (Execution run = execute(by, scenario.launch(by))) {
          refuseOverlap();
          Answer answer = read(run, false);
          all.add(
              new Run(
                  by,
                  scenario.name(),
                  run.launch,
                  answer.outcome(),
                  answer.transcript(),
                  run.start,
                  false));
          return answer.transcript();
        }
      }
    };
  }

  private Transcript answer(Interpreter by, Scenario scenario) {
    for (Run run : of(scenario)) {
      if (run.by().name().equals(by.name())) {
        return run.transcript();
      }
    }
    Launch launch = scenario.launch(by);
    String key =
        by.isReference() && cached.cache().isPresent()
            ? CachedAnswers.key(job, invocation(by, launch), launch, sandbox.places())
            : null;
    Optional<Answer> known = key == null ? Optional.empty() : cached.get(job, key);
    if (known.isPresent()) {
      return add(scenario, by, launch, known.get(), System.nanoTime(), true);
    }
    try (Execution run = execute(by, launch);
        Execution next = subjectToo(run, scenario)) {
      boolean spoilt = isOverlapped();
      room.take(spoilt ? 0 : run.size() + (next == null ? 0 : next.size()));
      Answer answer = read(run, spoilt);
      Transcript transcript = add(scenario, by, launch, answer, run.start, false);
      if (next != null) {
        add(scenario, next.by, next.launch, read(next, spoilt), next.start, false);
      }
      if (spoilt) {
        throw new Overlap();
      }
      if (key != null) {
        fresh.put(key, answer);
      }
      return transcript;
    }
  }

  /**
   * A large answer stays on disk while the subject runs, so that no worker holds room and waits.
   */
  private @Nullable Execution subjectToo(Execution run, Scenario scenario) {
    Interpreter subject = testbed.config().subject();
    Format format = testbed.project().format();
    boolean next =
        run.by.isReference()
            && run.size() > LARGE
            && format.oracle() == Format.Oracle.REFERENCE
            && format.interpreters().contains(subject)
            && !isOverlapped();
    return next ? execute(subject, scenario.launch(subject)) : null;
  }

  private Transcript add(
      Scenario scenario,
      Interpreter by,
      Launch launch,
      Answer answer,
      long start,
      boolean fromCache) {
    Transcript transcript =
        testbed.project().version() == RecordVersion.V1 && sandbox.guard().isPresent()
            ? answer.transcript().map(Traces::withPidsOfAView)
            : answer.transcript();
    Run run = new Run(by, scenario.name(), launch, answer.outcome(), transcript, start, fromCache);
    all.add(run);
    of(scenario).add(run);
    return transcript;
  }

  private Invocation invocation(Interpreter by, Launch launch) {
    return testbed.commands().forSpec(by, launch, job.id(), sandbox.places());
  }

  /** A run that has ended, with its output not yet read. */
  private record Execution(
      Interpreter by, Launch launch, long start, Outcome outcome, Capture stdout, Capture stderr)
      implements AutoCloseable {
    boolean wasStopped() {
      return outcome.ending() instanceof Ending.Exceeded;
    }

    long size() {
      return wasStopped() ? 0 : stdout.size() + stderr.size();
    }

    @Override
    public void close() {
      stdout.close();
      stderr.close();
    }
  }

  private Answer read(Execution run, boolean spoilt) {
    int most = spoilt || run.wasStopped() ? EXCERPT : Integer.MAX_VALUE;
    return new Answer(
        run.outcome,
        new Transcript(run.outcome.ending(), run.stdout.text(most), run.stderr.text(most))
            .map(sandbox.places()::hide));
  }

  private Execution execute(Interpreter by, Launch launch) {
    long start = System.nanoTime();
    Runner runner = sandbox.runner();
    Bounds bounds = job.settings().bounds();
    launch.files().forEach(runner::stage);
    job.files()
        .forEach(
            (name, text) ->
                runner.substitute(
                    sandbox.places().suite() + "/" + name, OsText.encode(text), bounds));
    Path spill = testbed.work().place("output");
    Capture stdout = new Capture(spill);
    Capture stderr = new Capture(spill);
    try {
      return new Execution(
          by,
          launch,
          start,
          runner.run(invocation(by, launch), bounds, stdout, stderr, this),
          stdout,
          stderr);
    } catch (HelperLost e) {
      // A killed run is repeated alone. If the helper dies again, the spec is killing it.
      return new Execution(
          by,
          launch,
          start,
          new Outcome(new Ending.Signalled(Signals.KILL), Usage.NONE),
          stdout,
          stderr);
    } catch (RuntimeException e) {
      stdout.close();
      stderr.close();
      throw e;
    } finally {
      if (crowding) {
        crowding = false;
        worker.crowding().end();
      }
    }
  }

  @Override
  public void crowding() {
    crowding = true;
    worker.crowding().begin();
  }

  /** The guard of a tree in which other workers are running too. */
  private Optional<SharedTree> withOthers() {
    return worker.soleUser() ? Optional.empty() : sandbox.guard();
  }

  /** The guard of a tree in which any write is this job's. */
  private Optional<SharedTree> alone() {
    return worker.soleUser() ? sandbox.guard() : Optional.empty();
  }

  private boolean isOverlapped() {
    return withOthers().filter(SharedTree::isWritten).isPresent();
  }

  void refuseOverlap() {
    if (isOverlapped()) {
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

package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.HelperLost;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.sweep.fixture.SharedTree;
import dev.specsweep.sweep.format.Bench;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One try at one spec: it runs what the scenarios ask for, and notes what disturbed it. */
final class Attempt {
  /** What is kept of the output of a run that went over a bound, which is never compared. */
  private static final int EXCERPT = 64 << 10;

  /** Something wrote to the shared tree while this attempt was in it with others. */
  static final class Overlap extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** What an attempt needs of its surroundings. */
  record Setting(
      Rig rig,
      Sandboxes.Sandbox sandbox,
      Optional<SharedTree> shared,
      boolean alone,
      BooleanSupplier stopping,
      long epoch) {}

  private final Setting setting;
  private final Rig rig;
  private final String spec;
  private final Bounds bounds;
  private final List<Run> runs = new ArrayList<>();
  private Optional<Transcript> expected = Optional.empty();
  private boolean wrote;

  Attempt(Setting setting, String spec, Bounds bounds) {
    this.setting = setting;
    this.rig = setting.rig();
    this.spec = spec;
    this.bounds = bounds;
  }

  /**
   * Judges the spec.
   *
   * @throws Overlap if its runs prove nothing
   */
  Result judge() {
    try {
      List<Scenario> scenarios = rig.format().scenarios(spec, new SuiteFiles(rig.tree().root()));
      Judgement judgement = Scenario.judgeAll(scenarios, scenario -> bench(scenario.name()));
      if (runs.isEmpty()) {
        refuseOverlap();
      }
      return new Result(spec, judgement, runs, expected, bounds);
    } catch (Cancelled | Fault e) {
      refuseOverlap();
      throw e;
    }
  }

  private void refuseOverlap() {
    if (!setting.alone() && setting.shared().filter(SharedTree::isWritten).isPresent()) {
      throw new Overlap();
    }
  }

  Bench bench(String scenario) {
    return new Bench() {
      @Override
      public Transcript run(Side side, Launch launch) {
        return Attempt.this.run(side, scenario, launch);
      }

      @Override
      public Classifier classifier() {
        return rig.classifier();
      }

      @Override
      public void expect(Transcript wanted) {
        expected = Optional.of(wanted);
      }
    };
  }

  private Transcript run(Side side, String scenario, Launch launch) {
    Runner runner = setting.sandbox().runner();
    Commands.Places places = setting.sandbox().places();
    launch.files().forEach(runner::stage);
    Invocation invocation = rig.commands().forSpec(side, launch, spec, places);
    Duration start = Duration.ofNanos(System.nanoTime() - setting.epoch());
    Capture stdout = new Capture();
    Capture stderr = new Capture();
    Outcome outcome;
    ByteSize inTree;
    try {
      outcome = runner.run(invocation, bounds, stdout, stderr, this::cancelled);
    } catch (HelperLost e) {
      // The pool repeats a killed run alone. If the helper dies again, the spec is killing it.
      outcome = new Outcome(new Ending.Signalled(Signals.KILL), Usage.NONE);
    } finally {
      inTree = undoWrites();
    }
    if (inTree.bytes() > 0) {
      outcome =
          Outcome.account(outcome.ending().status(), outcome.usage().plusScratch(inTree), bounds);
    }
    int most = outcome.ending() instanceof Ending.Exceeded ? EXCERPT : Integer.MAX_VALUE;
    Transcript transcript =
        new Transcript(outcome.ending(), stdout.text(most), stderr.text(most)).map(places::hide);
    runs.add(new Run(side, scenario, launch, outcome, transcript, start));
    refuseOverlap();
    return transcript;
  }

  private boolean cancelled() {
    return setting.stopping().getAsBoolean()
        || (!setting.alone() && setting.shared().filter(SharedTree::isKnownWritten).isPresent());
  }

  private ByteSize undoWrites() {
    Optional<SharedTree> written =
        setting.shared().filter(tree -> setting.alone() && tree.isWritten());
    wrote |= written.isPresent();
    return written.map(SharedTree::restore).orElse(ByteSize.ZERO);
  }

  /** Whether the spec is known to have written to the shared tree. */
  boolean wrote() {
    return wrote;
  }

  /** Whether a run died of a SIGKILL that no bound explains. */
  boolean wasKilled() {
    return runs.stream()
        .anyMatch(
            run -> run.outcome().ending() instanceof Ending.Signalled signal && signal.isKill());
  }

  /** Whether the sweep was suspended during a run. */
  boolean wasSuspended() {
    return runs.stream().anyMatch(run -> run.outcome().doubtful(bounds));
  }

  List<Measurement> measurements(int worker, boolean discarded) {
    return runs.stream()
        .map(
            run ->
                new Measurement(
                    spec,
                    run.side(),
                    run.scenario(),
                    run.outcome(),
                    worker,
                    run.start(),
                    discarded))
        .toList();
  }
}

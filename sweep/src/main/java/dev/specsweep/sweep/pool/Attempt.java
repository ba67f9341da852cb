package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Checksum;
import dev.specsweep.limits.Digest;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.HelperLost;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.Supervisor;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.sweep.cache.Answer;
import dev.specsweep.sweep.cache.ReferenceCache;
import dev.specsweep.sweep.fixture.SharedTree;
import dev.specsweep.sweep.format.Bench;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One try at one spec: it runs what the scenarios ask for, and notes what disturbed it. */
final class Attempt implements Supervisor {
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
  private Map<String, String> standIns = Map.of();
  private boolean wrote;
  private final Optional<ReferenceCache> cache;
  private final boolean mayUseCache;
  private final Map<String, Answer> fresh = new HashMap<>();

  Attempt(
      Setting setting,
      String spec,
      Bounds bounds,
      Optional<ReferenceCache> cache,
      boolean mayUseCache) {
    this.cache = cache;
    this.mayUseCache = mayUseCache;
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
      List<Scenario> scenarios =
          rig.format().scenarios(spec, new SuiteFiles(rig.tree().root(), standIns));
      Judgement judgement = Scenario.judgeAll(scenarios, scenario -> bench(scenario.name()));
      if (runs.stream().allMatch(Run::cached)) {
        refuseOverlap();
      }
      return new Result(spec, judgement, runs, expected, bounds);
    } catch (Cancelled | Fault e) {
      refuseOverlap();
      throw e;
    }
  }

  /** Judges a text in the spec's place. */
  Result judgeAs(String text) {
    standIns = Map.of(spec, text);
    return judge();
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
    Invocation invocation = rig.commands().forSpec(side, launch, spec, setting.sandbox().places());
    Duration start = Duration.ofNanos(System.nanoTime() - setting.epoch());
    Optional<String> key =
        cache.filter(it -> side == Side.REFERENCE).map(it -> key(invocation, launch));
    Optional<Answer> known =
        key.filter(it -> mayUseCache).flatMap(it -> cache.orElseThrow().get(it));
    Answer answer = known.orElseGet(() -> execute(invocation, launch));
    runs.add(
        new Run(
            side,
            scenario,
            launch,
            answer.outcome(),
            answer.transcript(),
            start,
            known.isPresent()));
    if (known.isEmpty()) {
      key.ifPresent(it -> fresh.put(it, answer));
      refuseOverlap();
    }
    return answer.transcript();
  }

  /** All that could change this run's answer, beyond what the cache's whole generation shares. */
  private String key(Invocation invocation, Launch launch) {
    Commands.Places places = setting.sandbox().places();
    Digest digest =
        new Digest().add(spec).add(bounds + " " + places.suite().equals(PrivateView.TREE));
    Stream.of(
            List.of(invocation.program(), invocation.folder(), invocation.input()),
            invocation.arguments())
        .flatMap(List::stream)
        .forEach(word -> digest.add(places.hide(word)));
    invocation.environment().forEach((name, value) -> digest.add(name + "=" + places.hide(value)));
    new TreeMap<>(launch.files()).forEach((name, content) -> digest.add(name).add(content));
    if (!invocation.input().equals(Invocation.NO_INPUT)
        && !invocation.input().startsWith(places.suite() + "/")) {
      digest.add(Checksum.ofAll(OsText.path(invocation.input())));
    }
    return digest.hex();
  }

  private Answer execute(Invocation invocation, Launch launch) {
    Runner runner = setting.sandbox().runner();
    launch.files().forEach(runner::stage);
    standIns.forEach(
        (name, text) ->
            runner.substitute(
                setting.sandbox().places().suite() + "/" + name, OsText.encode(text), bounds));
    try (Capture stdout = new Capture(rig.sandboxes().spillFolder());
        Capture stderr = new Capture(rig.sandboxes().spillFolder())) {
      Outcome outcome;

      try {
        outcome = runner.run(invocation, bounds, stdout, stderr, this);
      } catch (HelperLost e) {
        // The pool repeats a killed run alone. If the helper dies again, the spec is killing it.
        outcome = new Outcome(new Ending.Signalled(Signals.KILL), Usage.NONE);
      }
      int most = outcome.ending() instanceof Ending.Exceeded ? EXCERPT : Integer.MAX_VALUE;
      return new Answer(
          outcome,
          new Transcript(outcome.ending(), stdout.text(most), stderr.text(most))
              .map(setting.sandbox().places()::hide));
    }
  }

  /** Whether any answer came from the cache. */
  boolean usedCache() {
    return runs.stream().anyMatch(Run::cached);
  }

  /** Stores the reference's answers, once it is certain that nothing disturbed them. */
  void storeAnswers() {
    fresh.forEach((key, answer) -> cache.orElseThrow().put(key, answer));
  }

  @Override
  public boolean cancelled() {
    return setting.stopping().getAsBoolean()
        || (!setting.alone() && setting.shared().filter(SharedTree::isKnownWritten).isPresent());
  }

  @Override
  public long writtenElsewhere() {
    return setting
        .shared()
        .filter(tree -> setting.alone())
        .map(SharedTree::writtenSoFar)
        .orElse(ByteSize.ZERO)
        .bytes();
  }

  @Override
  public long clearElsewhere() {
    Optional<SharedTree> written =
        setting.shared().filter(tree -> setting.alone() && tree.isWritten());
    wrote |= written.isPresent();
    return written.map(SharedTree::restore).orElse(ByteSize.ZERO).bytes();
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
                    run.cached(),
                    discarded))
        .toList();
  }
}

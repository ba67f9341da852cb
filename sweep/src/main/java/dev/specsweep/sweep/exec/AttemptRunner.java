package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cases.CaseTable;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.cache.CachedRun;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.Sides;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import dev.specsweep.sweep.testbed.sandbox.Request;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One attempt at a job, while it is being made. Each interpreter runs at most once in a scenario,
 * however often its answer is asked for.
 */
public final class AttemptRunner implements AutoCloseable {
  private static final int LARGE = 256 << 10;

  private final Job job;
  private final Testbed testbed;
  private final Sandbox sandbox;
  private final ReferenceAnswers referenceAnswers;
  private final int rewritesBefore;
  private final HeapShare heap = new HeapShare();
  private final List<RunResult> all = new ArrayList<>();
  private List<OfScenario> scenarios = List.of();
  private boolean wrote;

  public AttemptRunner(Job job, Sandbox sandbox, ReferenceAnswers referenceAnswers) {
    this.job = job;
    this.testbed = job.testbed();
    this.sandbox = sandbox;
    this.referenceAnswers = referenceAnswers;
    this.rewritesBefore = testbed.inputs().guard().rewrites();
  }

  private List<OfScenario> scenarios() {
    if (scenarios.isEmpty()) {
      scenarios = job.parts().stream().map(OfScenario::new).toList();
    }
    return scenarios;
  }

  /** The runs that it is sure to ask for first, as long as the reference ends well. */
  public List<Request> foreseen() {
    List<Request> requests = new ArrayList<>();
    try {
      for (OfScenario next : scenarios()) {
        Scenario.Asks asks = next.scenario.asks();
        if (asks == Scenario.Asks.UNKNOWN) {
          return requests;
        }
        if (asks == Scenario.Asks.REFERENCE_THEN_SUBJECT
            && !job.shortCuts().mayStandInForTheReference(job.id())) {
          if (!endsByStatusAlone(next.job.settings().compare())) {
            return requests;
          }
          requests.add(next.request(testbed.config().requireReference()));
        }
        requests.add(next.request(testbed.config().subject()));
      }
    } catch (Fault e) {
      // The attempt meets it again, and knows what else may explain it.
    }
    return requests;
  }

  /** Otherwise a pattern can find that a reference did not end well. */
  private static boolean endsByStatusAlone(CompareRules rules) {
    return rules.finished().isEmpty() && rules.aborted().isEmpty() && rules.empty().isEmpty();
  }

  /**
   * Runs and judges the job.
   *
   * @throws Cancelled when the worker is to stop
   */
  public Attempt attempt(int worker) {
    Optional<Result> result = Optional.empty();
    try {
      result = Optional.of(judge()).filter(it -> !sandbox.isSpoilt());
    } catch (Cancelled | Fault e) {
      if (!sandbox.isSpoilt()) {
        testbed
            .inputs()
            .guard()
            .check(); // A program that cannot start may be one that is being rebuilt.
        throw e;
      }
    }
    return new Attempt(
        job,
        worker,
        result,
        all,
        (wrote && job.placement() == Placement.SHARED_TREE) || sandbox.hasMet(),
        testbed.inputs().guard().check() != rewritesBefore);
  }

  private Result judge() {
    return Result.of(job, scenarios().stream().map(OfScenario::judge).toList(), all);
  }

  /**
   * A judge that crashes may exit 1 too, so one that objects must accept the wanted text itself.
   */
  private Optional<String> askTheJudge(Job job, String got, String want) {
    JudgeRun judge = new JudgeRun(job, got, want);
    Optional<String> objection = judge.objection(run(judge));
    if (objection.isPresent()) {
      JudgeRun control = new JudgeRun(job, want, want);
      control.requireEqual(run(control));
    }
    return objection;
  }

  private Transcript run(JudgeRun judge) {
    try (CapturedRun run = sandbox.run(judge.request(sandbox.places()))) {
      wrote |= run.wroteToTree();
      return run.read(false);
    }
  }

  /** Gives back the room that its output took. */
  @Override
  public void close() {
    heap.close();
  }

  /** The runs of one scenario. */
  private final class OfScenario implements Sides {
    private final Job.Part part;
    private final Job job;
    private final Scenario scenario;
    private final Map<String, Request> requests = new HashMap<>(4);
    private final List<RunResult> runs = new ArrayList<>(2);

    OfScenario(Job.Part part) {
      this.part = part;
      this.job = part.job();
      this.scenario = part.scenario();
    }

    Result.Tried judge() {
      Classifier classifier = job.classifier().asking((got, want) -> askTheJudge(job, got, want));
      CaseTable.Rows rows = scenario.judgeAll(this, classifier);
      Judgement row = rows.file();
      // The last of a spec's own commands gives its answer, and is named only if it failed.
      int lines = job.settings().run().size();
      if (lines > 0
          && row.compared()
          && (row.verdict() != Verdict.DIFF || row.where().has(Where.Aspect.EXIT))
          && rows.cases().isEmpty()
          && runs.stream()
              .anyMatch(
                  run ->
                      !run.by().isReference()
                          && !run.transcript().succeeded()
                          && !run.transcript().endedEarly())
          && row.cause().step().isEmpty()) {
        row = classifier.inStepUnlessMatch(Cause.RUN_LINE + lines, row);
      }
      return new Result.Tried(part, row, rows, runs);
    }

    Request request(Interpreter by) {
      return requests.computeIfAbsent(
          by.name(), absent -> job.request(by, scenario.launch(by), sandbox.places()));
    }

    @Override
    public Transcript subject() {
      return answer(testbed.config().subject());
    }

    @Override
    public Transcript reference() {
      return answer(testbed.config().requireReference());
    }

    @Override
    public Transcript referenceAgain() {
      Interpreter reference = testbed.config().requireReference();
      try (CapturedRun again = sandbox.run(request(reference))) {
        all.add(read(again, reference, RunResult.Origin.THIS_ATTEMPT));
        return all.get(all.size() - 1).transcript();
      }
    }

    private Transcript answer(Interpreter by) {
      for (RunResult run : runs) {
        if (run.by().name().equals(by.name())) {
          return run.transcript();
        }
      }
      if (by.isReference()) {
        return referenceAnswers.get(part, request(by), this::addReference, this::add).transcript();
      }
      CachedRun batched = job.shortCuts().batched().get(Batch.key(by, part));
      if (batched != null) {
        return add(RunResult.of(batched, by, part.name(), RunResult.Origin.BATCH)).transcript();
      }
      try (CapturedRun run = sandbox.run(request(by))) {
        heap.take(sizeOf(run));
        return add(read(run, by, RunResult.Origin.THIS_ATTEMPT)).transcript();
      }
    }

    /**
     * A large answer stays on disk while the subject runs, so that no worker holds room and waits.
     */
    private RunResult addReference(CapturedRun made, RunResult.Origin origin) {
      Interpreter subject = testbed.config().subject();
      boolean subjectFirst =
          sizeOf(made) > LARGE
              && runs.isEmpty()
              && testbed.project().interpreters().contains(subject);
      try (CapturedRun next = subjectFirst ? sandbox.run(request(subject)) : null) {
        heap.take(sizeOf(made) + (next == null ? 0 : sizeOf(next)));
        RunResult reference = add(read(made, testbed.config().requireReference(), origin));
        if (next != null) {
          add(read(next, subject, RunResult.Origin.THIS_ATTEMPT));
        }
        return reference;
      }
    }

    private RunResult read(CapturedRun made, Interpreter by, RunResult.Origin origin) {
      wrote |= made.wroteToTree();
      return new RunResult(
          by, part.name(), made.steps(), made.read(isReadWhole(made)), made.startNanos(), origin);
    }

    private RunResult add(RunResult run) {
      all.add(run);
      runs.add(run);
      return run;
    }
  }

  /**
   * A stopped run's output is never compared, but {@code show} names the last case that it
   * reported.
   */
  private boolean isReadWhole(CapturedRun run) {
    return !(run.ending() instanceof Ending.Exceeded over)
        || (testbed.config().cases().isPresent() && over.bound() != Bound.OUTPUT);
  }

  private long sizeOf(CapturedRun run) {
    return isReadWhole(run) ? run.size() : 0;
  }
}

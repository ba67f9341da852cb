package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Outcome;
import dev.specsweep.sweep.cache.CachedRun;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import java.util.List;

/**
 * One run of one interpreter. Its transcript has the run's own paths replaced by their names.
 *
 * @param startNanos when it began, by {@code System.nanoTime}
 * @param steps each that ran. The last one's outcome is the run's
 */
public record RunResult(
    Interpreter by,
    String scenario,
    List<CapturedRun.Step> steps,
    Transcript transcript,
    long startNanos,
    Origin origin) {
  /** Which attempt it was made for. */
  public enum Origin {
    THIS_ATTEMPT,
    ANOTHER_SUBJECT,
    EARLIER_SWEEP,
    BATCH
  }

  public boolean isOwn() {
    return origin == Origin.THIS_ATTEMPT;
  }

  public boolean cached() {
    return origin == Origin.EARLIER_SWEEP;
  }

  /** One that a short cut gives. */
  static RunResult of(CachedRun answer, Interpreter by, String scenario, Origin origin) {
    Transcript transcript = answer.transcript();
    String last = transcript.endedEarly() ? transcript.failedStep() : by.last().name();
    return new RunResult(
        by,
        scenario,
        List.of(new CapturedRun.Step(last, answer.outcome(), "")),
        transcript,
        System.nanoTime(),
        origin);
  }

  public boolean batched() {
    return origin == Origin.BATCH;
  }

  public Outcome outcome() {
    return steps.get(steps.size() - 1).outcome();
  }

  boolean isDoubtful(Bounds bounds) {
    for (CapturedRun.Step step : steps) {
      if (step.outcome().doubtful(bounds)) {
        return true;
      }
    }
    return false;
  }

  RunResult showing(Transcript other) {
    return new RunResult(by, scenario, steps, other, startNanos, origin);
  }
}

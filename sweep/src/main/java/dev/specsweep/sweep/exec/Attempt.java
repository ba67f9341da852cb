package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.text.Signs;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What came of one try at a job.
 *
 * @param result empty if a write to the shared tree spoilt the runs
 * @param usedCommons whether the shared tree was written to, or a fixed port or temp file was in
 *     use
 * @param interpreterRewritten whether an interpreter's file was written again, with the same bytes,
 *     meanwhile
 */
public record Attempt(
    Job job,
    int worker,
    Optional<Result> result,
    List<RunResult> runs,
    boolean usedCommons,
    boolean interpreterRewritten) {
  private static final Signs PORT_TAKEN = Signs.of("ddress already in use", "EADDRINUSE");

  public boolean usedCache() {
    return anyRun(RunResult::cached);
  }

  public boolean usedABatch() {
    return anyRun(RunResult::batched);
  }

  public boolean tookAShortCut() {
    return usedCache() || usedABatch();
  }

  /** Each attempt is asked several times, and a stream would cost more than the answer. */
  private boolean anyRun(Predicate<RunResult> test) {
    for (RunResult run : runs) {
      if (test.test(run)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a run died of a SIGKILL that no bound explains. */
  public boolean wasKilled() {
    return anyRun(
        run -> run.outcome().ending() instanceof Ending.Signalled signal && signal.isKill());
  }

  /** Whether a process that could not be started may explain how a run ended. */
  public boolean mayHaveLackedProcesses() {
    return !anyRun(
            run ->
                run.outcome().ending() instanceof Ending.Exceeded over
                    && over.bound() == Bound.PROCESSES)
        && (result.filter(it -> it.judgement().isMatch()).isEmpty()
            || anyRun(run -> !run.transcript().succeeded()));
  }

  /** Whether another run may have decided it. Not every system tells when a port is taken. */
  public boolean mayHaveMetAnother() {
    return usedCommons || anyRun(run -> run.transcript().holdsAny(PORT_TAKEN));
  }

  /** Whether the sweep was suspended during a run, for long enough to hide a bound. */
  public boolean wasSuspended() {
    return anyRun(run -> run.isDoubtful(job.settings().bounds()));
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import dev.specsweep.sweep.testbed.cache.Answer;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What came of one try at a job.
 *
 * @param result empty if a write to the shared tree spoilt the runs
 * @param wroteToTree whether the job is known to have written to a tree that is not a private view
 * @param interpreterRewritten whether an interpreter's file was written again, with the same bytes,
 *     meanwhile
 * @param freshAnswers the reference's, by their keys in the cache
 */
public record Attempt(
    Job job,
    Optional<Result> result,
    List<Run> runs,
    boolean wroteToTree,
    boolean interpreterRewritten,
    Map<String, Answer> freshAnswers) {
  public boolean usedCache() {
    return runs.stream().anyMatch(Run::cached);
  }

  /** Whether a run died of a SIGKILL that no bound explains. */
  public boolean wasKilled() {
    return runs.stream()
        .anyMatch(
            run -> run.outcome().ending() instanceof Ending.Signalled signal && signal.isKill());
  }

  /** Whether a process that could not be started may explain how a run ended. */
  public boolean mayHaveLackedProcesses() {
    return runs.stream()
            .noneMatch(
                run ->
                    run.outcome().ending() instanceof Ending.Exceeded over
                        && over.bound() == Bound.PROCESSES)
        && (result.filter(it -> it.judgement().isMatch()).isEmpty()
            || runs.stream().anyMatch(run -> !run.transcript().succeeded()));
  }

  /** Whether the sweep was suspended during a run, for long enough to hide a bound. */
  public boolean wasSuspended() {
    return runs.stream()
        .flatMap(run -> run.steps().stream())
        .anyMatch(step -> step.outcome().doubtful(job.settings().bounds()));
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A job's judgement.
 *
 * @param scenario the one that decided it
 * @param evidence the runs of that scenario, as people should see them
 * @param expected what the subject should have written there, where the spec itself says
 * @param runs those of every scenario that was tried
 */
public record Result(
    Job job,
    Judgement judgement,
    Scenario scenario,
    List<Run> evidence,
    Optional<Transcript> expected,
    List<Run> runs) {
  public static Result withoutRuns(Job job, Judgement judgement) {
    return new Result(
        job, judgement, (answers, classifier) -> judgement, List.of(), Optional.empty(), List.of());
  }

  public SpecId spec() {
    return job.id();
  }

  public Optional<Run> reference() {
    return evidence.stream().filter(run -> run.by().isReference()).findFirst();
  }

  public Optional<Run> subject() {
    return evidence.stream().filter(run -> !run.by().isReference()).findFirst();
  }

  /** What the subject was held against. */
  public Optional<Transcript> wanted() {
    return expected.or(() -> reference().map(Run::transcript));
  }

  /** How long all of its runs took. */
  public Duration elapsed() {
    Duration sum = Duration.ZERO;
    for (Run run : runs) {
      sum = sum.plus(run.outcome().usage().elapsed());
    }
    return sum;
  }
}

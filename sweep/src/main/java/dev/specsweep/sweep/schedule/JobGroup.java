package dev.specsweep.sweep.schedule;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.exec.ShortCuts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one spec that have no result yet, one for each subject. One worker has it at a time.
 */
final class JobGroup {
  final Deque<Job> jobs = new ArrayDeque<>(1);

  /** Why each of the first job's attempts so far did not count. */
  final List<RetryPolicy.Doubt> doubts = new ArrayList<>();

  /** The first job's attempt that took a short cut, if that was doubted. */
  private @Nullable Claim doubted;

  private record Claim(
      Judgement row,
      Map<String, Judgement> cases,
      Optional<Transcript> reference,
      ShortCuts shortCuts,
      boolean cached,
      boolean batched,
      boolean confirmed) {}

  JobGroup(Job first) {
    jobs.add(first);
  }

  /** Whether a job is the same spec's, for another subject. */
  boolean fits(Job job) {
    Job last = jobs.getLast();
    return job.id().equals(last.id())
        && jobs.stream().noneMatch(other -> job.subject().equals(other.subject()))
        && job.placement() == last.placement();
  }

  Optional<Job> of(String subject) {
    return jobs.stream().filter(job -> job.subject().equals(subject)).findFirst();
  }

  void change(UnaryOperator<Job> change) {
    List<Job> changed = jobs.stream().map(change).toList();
    jobs.clear();
    jobs.addAll(changed);
  }

  /** Readies the first job for another attempt, which takes no short cut. */
  void doubt(Attempt attempt, RetryPolicy.Doubt doubt) {
    doubts.add(doubt);
    ShortCuts taken = attempt.job().shortCuts();
    jobs.push(jobs.pop().using(taken.untaken()));
    if (attempt.tookAShortCut()) {
      doubted =
          attempt
              .result()
              .map(
                  result ->
                      new Claim(
                          result.judgement(),
                          result.cases(),
                          result.reference().map(RunResult::transcript),
                          taken,
                          attempt.usedCache(),
                          attempt.usedABatch(),
                          taken.confirm(result)))
              .orElse(null);
    }
  }

  /** Ends the first job. */
  Event.Finished finish(Attempt attempt) {
    Event.ShortCut finding =
        doubted == null
            ? Event.ShortCut.NOTHING_WRONG
            : compare(doubted, attempt.result().orElseThrow());
    jobs.pop();
    doubts.clear();
    doubted = null;
    return new Event.Finished(attempt, finding);
  }

  private static Event.ShortCut compare(Claim claim, Result own) {
    if (claim.row.equals(own.judgement()) && claim.cases.equals(own.cases())) {
      return Event.ShortCut.NOTHING_WRONG;
    }
    if (claim.batched && claim.shortCuts.confirm(own)) {
      return Event.ShortCut.UNFIT_FOR_BATCHES;
    }
    if (claim.cached && !claim.reference.equals(own.reference().map(RunResult::transcript))) {
      return Event.ShortCut.STALE_CACHE;
    }
    return claim.batched && claim.confirmed
        ? Event.ShortCut.BATCH_HID_A_MOVE
        : Event.ShortCut.NOTHING_WRONG;
  }
}

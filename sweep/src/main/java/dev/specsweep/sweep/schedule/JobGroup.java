package dev.specsweep.sweep.schedule;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one spec that have no result yet, one for each subject. One worker has it at a time.
 */
final class JobGroup {
  final Deque<Job> jobs = new ArrayDeque<>(1);

  /** Why each of the first job's attempts so far did not count. */
  final List<RetryPolicy.Doubt> doubts = new ArrayList<>();

  /** What the first job's attempt made of a cached answer, if that was doubted. */
  private @Nullable Claim cached;

  private record Claim(Judgement row, Map<String, Judgement> cases, Optional<Transcript> answer) {
    Claim(Result result) {
      this(result.judgement(), result.cases(), result.reference().map(RunResult::transcript));
    }
  }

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

  /** Readies the first job for another attempt, which takes nothing from the cache. */
  void doubt(Attempt attempt, RetryPolicy.Doubt doubt) {
    doubts.add(doubt);
    jobs.push(jobs.pop().using(attempt.job().cache().writeOnly()));
    if (attempt.usedCache()) {
      cached = attempt.result().map(Claim::new).orElse(null);
    }
  }

  /** Ends the first job. */
  Event.Finished finish(Attempt attempt) {
    Claim fresh = new Claim(attempt.result().orElseThrow());
    boolean refutesCache =
        cached != null
            && !cached.answer.equals(fresh.answer)
            && !(cached.row.equals(fresh.row) && cached.cases.equals(fresh.cases));
    jobs.pop();
    doubts.clear();
    cached = null;
    return new Event.Finished(attempt, refutesCache);
  }
}

package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.Progress;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;

/** Told what the scheduler does. Workers call it from their own threads, side by side. */
public interface Observer {
  /** A job has its result. */
  void decided(Result result);

  /** A worker takes up a job, perhaps not for the first time. */
  default void started(int worker, Job job) {}

  /** A worker has ended an attempt, which is discarded if the job is to be repeated. */
  default void attempted(int worker, Attempt attempt, boolean discarded) {}

  /** An observer that tells this one, and then a display. */
  default Observer shownOn(Progress.Display display) {
    Observer first = this;
    return new Observer() {
      @Override
      public void started(int worker, Job job) {
        first.started(worker, job);
        display.started(worker, job.id());
      }

      @Override
      public void attempted(int worker, Attempt attempt, boolean discarded) {
        first.attempted(worker, attempt, discarded);
        display.paused(worker);
      }

      @Override
      public void decided(Result result) {
        first.decided(result);
        display.decided(result.judgement().verdict());
      }
    };
  }
}

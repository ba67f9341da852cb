package dev.specsweep.sweep.schedule;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.BySubject;
import java.time.Duration;
import java.util.Optional;

/** Told what the scheduler does. Workers call it from their own threads, side by side. */
public interface Observer {
  /** A job has its result. */
  void decided(Result result);

  /** A worker takes up a job, perhaps not for the first time. */
  default void started(int worker, Job job) {}

  /** A worker has put its job down. */
  default void paused(int worker) {}

  /** Whether it may hear of a match a moment late, from the thread that started the workers. */
  default boolean canWait() {
    return false;
  }

  /** What came of an attempt, which is discarded if the job is to be repeated. */
  default void attempted(int worker, Attempt attempt, boolean discarded) {}

  /** How long a spec took the last time. */
  default Optional<Duration> usualTime(SpecId spec) {
    return Optional.empty();
  }

  /** An observer that tells this one, and then a display. */
  default Observer shownOn(Progress.Display display, String subject) {
    Observer first = this;
    return new Observer() {
      @Override
      public void started(int worker, Job job) {
        first.started(worker, job);
        display.started(
            worker, BySubject.label(subject, job.id().toString()), first.usualTime(job.id()));
      }

      @Override
      public void attempted(int worker, Attempt attempt, boolean discarded) {
        first.attempted(worker, attempt, discarded);
      }

      @Override
      public void paused(int worker) {
        first.paused(worker);
        display.paused(worker);
      }

      @Override
      public boolean canWait() {
        return first.canWait();
      }

      @Override
      public void decided(Result result) {
        Optional<Duration> usual = first.usualTime(result.spec());
        first.decided(result);
        display.decided(result.judgement().verdict(), usual);
      }
    };
  }
}

package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import java.util.List;

/** What the engine has to tell. */
public sealed interface Event {
  /**
   * A job has its result.
   *
   * @param refutesCache whether a fresh answer of the reference gave another row than its cached
   *     one
   */
  record Finished(Attempt attempt, boolean refutesCache) implements Event {
    public Result result() {
      return attempt.result().orElseThrow();
    }
  }

  /** An attempt does not count, and its job will be repeated. */
  record Discarded(Attempt attempt) implements Event {}

  /** The jobs that are running, told ten times a second. */
  record Tick(List<Running> jobs) implements Event {}

  /** A job, and when its worker took it up, by {@code System.nanoTime}. */
  record Running(Job job, long since) {}
}

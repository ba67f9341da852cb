package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import java.util.List;

/** What the engine has to tell. */
public sealed interface Event {
  /** What a job's own runs showed of the short cut that it took first. */
  enum ShortCut {
    NOTHING_WRONG,
    /** The reference's answer has changed, and the row with it. */
    STALE_CACHE,
    /** A batch gave the recorded rows, and the spec alone does not. */
    BATCH_HID_A_MOVE,
    /** It is the other way round. */
    UNFIT_FOR_BATCHES
  }

  /** A job has its result. */
  record Finished(Attempt attempt, ShortCut shortCut) implements Event {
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

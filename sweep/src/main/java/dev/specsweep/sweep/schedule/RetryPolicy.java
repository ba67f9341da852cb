package dev.specsweep.sweep.schedule;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What a worker does with an attempt. */
sealed interface RetryPolicy {
  /**
   * How often one job is repeated for something that can recur, as a suspension does on a starved
   * machine.
   */
  int MOST_REPEATS = 3;

  /** Something other than the interpreter, which may have decided an attempt. */
  enum Doubt {
    OVERLAPPED_A_WRITE,
    MET_ANOTHER,
    CROWDED,
    KILLED,
    INTERPRETER_REWRITTEN,
    TOOK_A_SHORT_CUT,
    SUSPENDED
  }

  /** The result stands. */
  record Accept(Result result) implements RetryPolicy {}

  /** The same worker tries again at once. */
  record Repeat(Doubt doubt) implements RetryPolicy {}

  /** The job waits until no other is running. */
  record RepeatAlone(Doubt doubt) implements RetryPolicy {}

  /**
   * The first line that applies wins.
   *
   * @param earlier why each of the job's earlier attempts did not count
   * @param beside whether other jobs may have been running
   * @param crowded whether other runs may have taken all of the user's processes meanwhile
   */
  static RetryPolicy after(
      Attempt attempt, List<Doubt> earlier, boolean beside, BooleanSupplier crowded) {
    if (attempt.interpreterRewritten()
        && Collections.frequency(earlier, Doubt.INTERPRETER_REWRITTEN) >= MOST_REPEATS) {
      throw new Fault(
          "an interpreter's file keeps being rewritten; stop what writes it, and sweep again");
    }
    if (attempt.result().isEmpty()) {
      return new RepeatAlone(Doubt.OVERLAPPED_A_WRITE);
    }
    if (beside && attempt.mayHaveMetAnother()) {
      return new RepeatAlone(Doubt.MET_ANOTHER);
    }
    if (beside && attempt.mayHaveLackedProcesses() && crowded.getAsBoolean()) {
      return new RepeatAlone(Doubt.CROWDED);
    }
    if (attempt.wasKilled() && !earlier.contains(Doubt.KILLED)) {
      return new RepeatAlone(Doubt.KILLED);
    }
    if (attempt.interpreterRewritten()) {
      return new Repeat(Doubt.INTERPRETER_REWRITTEN);
    }
    ShortCuts shortCuts = attempt.job().shortCuts();
    if (attempt.tookAShortCut()
        && (shortCuts.audited() || !shortCuts.confirm(attempt.result().get()))) {
      return new Repeat(Doubt.TOOK_A_SHORT_CUT);
    }
    if (attempt.wasSuspended() && Collections.frequency(earlier, Doubt.SUSPENDED) < MOST_REPEATS) {
      return new Repeat(Doubt.SUSPENDED);
    }
    return new Accept(attempt.result().get());
  }
}

package dev.specsweep.sweep.context;

import dev.specsweep.limits.Cancelled;
import java.util.function.BooleanSupplier;

/**
 * The request to stop. It comes either before the record is replaced, which it prevents, or too
 * late.
 */
public final class Interrupt implements BooleanSupplier {
  private volatile boolean raised;
  private boolean committed;

  /** Asks the work to stop. False if it is as good as done. */
  public synchronized boolean raise() {
    raised = !committed;
    return raised;
  }

  @Override
  public boolean getAsBoolean() {
    return raised;
  }

  /**
   * Takes the step that makes the work count.
   *
   * @throws Cancelled if the request came first
   */
  public synchronized void commit(Runnable step) {
    if (raised) {
      throw new Cancelled();
    }
    step.run();
    committed = true;
  }
}

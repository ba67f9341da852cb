package dev.specsweep.limits;

import dev.specsweep.limits.os.Signals;

/** How a run ended. What that means for a spec is the classifier's business. */
public sealed interface Ending {
  /** What the main process's wait status says, bounds aside. */
  Status status();

  /** The wait status of the main process. */
  sealed interface Status extends Ending {
    @Override
    default Status status() {
      return this;
    }

    /** The number that a shell would put in {@code $?}. */
    int shellCode();

    default boolean isSignal(int number) {
      return this instanceof Signalled signal && signal.number() == number;
    }
  }

  /** The main process called exit. */
  record Exited(int code) implements Status {
    @Override
    public int shellCode() {
      return code;
    }

    @Override
    public String toString() {
      return "exit " + code;
    }
  }

  /** The main process died of a signal. */
  record Signalled(int number) implements Status {
    public boolean isKill() {
      return number == Signals.KILL;
    }

    @Override
    public int shellCode() {
      return 128 + number;
    }

    @Override
    public String toString() {
      return Signals.name(number);
    }
  }

  /** The tree went over a bound, whether it was stopped for that or ended by itself. */
  record Exceeded(Bound bound, Status status) implements Ending {
    @Override
    public String toString() {
      return "over the " + bound.label() + " bound";
    }
  }
}

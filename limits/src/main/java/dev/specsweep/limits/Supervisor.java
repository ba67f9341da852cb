package dev.specsweep.limits;

/** What the caller of a run has to say about it while it goes on. */
public interface Supervisor {
  /** Whether to give the run up. It is asked several times a second. */
  boolean cancelled();

  /** The bytes that the run has written so far in places that the runner does not know. */
  default long writtenElsewhere() {
    return 0;
  }

  /** Called once the run has ended: clears those places, and gives the bytes that they held. */
  default long clearElsewhere() {
    return 0;
  }

  /** Called just before the run is stopped for having too many processes. */
  default void crowding() {}

  /**
   * Asked when a command has ended. If true, and it kept its bounds, its files stay for the
   * runner's next command.
   */
  default boolean hasNextStep(Ending.Status status) {
    return false;
  }
}

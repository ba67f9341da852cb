package dev.specsweep.limits;

import java.nio.file.Path;
import java.util.function.Supplier;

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

  /**
   * Called once the last step has ended, with a way to its temporary folder, which is cleared next.
   */
  default void beforeClearing(Supplier<Path> tmp) {}

  /** Called just before the run is stopped for having too many processes. */
  default void crowding() {}

  /** Called when the run binds a fixed port, where the system tells of that. */
  default void takesAPort() {}

  /**
   * Asked when a command has ended. If true, and it kept its bounds, its files stay for the
   * runner's next command.
   */
  default boolean hasNextStep(Ending.Status status) {
    return false;
  }
}

package dev.specsweep.sweep.context;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.host.Caller;
import java.util.function.Consumer;

/**
 * What a command is given from outside: who called it, and how to reach them while it works.
 *
 * @param workers the most commands that it may run at once
 */
public record Context(
    Caller caller, Interrupt interrupt, Consumer<String> warn, Progress progress, int workers) {
  public WorkFolder openWorkFolder() {
    return WorkFolder.open(caller.environment());
  }
}

package dev.specsweep.sweep.context;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.host.Caller;
import java.util.function.Consumer;

/** What a command is given from outside: who called it, and how to reach them while it works. */
public record Context(
    Caller caller, Interrupt interrupt, Consumer<String> warn, Progress progress) {
  public WorkFolder openWorkFolder() {
    return WorkFolder.open(caller.environment());
  }
}

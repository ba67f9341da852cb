package dev.specsweep.sweep;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Caller;
import java.util.function.Consumer;

/** What a command is given from outside: who called it, and how to reach them while it works. */
public record Context(
    Caller caller, Interrupt interrupt, Consumer<String> warn, Progress progress) {
  public WorkFolder openWorkFolder() {
    return WorkFolder.open(caller.environment());
  }
}

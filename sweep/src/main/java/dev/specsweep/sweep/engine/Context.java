package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.sweep.pool.Observer;
import java.util.Collection;
import java.util.function.Consumer;

/** What a command is given from outside: who called it, and how to reach them while it works. */
public record Context(
    Caller caller, Interrupt interrupt, Consumer<String> warn, Progress progress) {
  /** Shows how passes over specs are going. */
  public interface Progress {
    Shown begin(String title, int total, Collection<Judgement> doneBefore);
  }

  /** The display of one pass. */
  public interface Shown extends Observer, AutoCloseable {
    @Override
    void close();
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.sandbox.ProcessShortage;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Where an attempt begins: with the runs that a {@link RunSeries} made for it, if any, and with the
 * marks from before those.
 */
public final class Headstart implements AutoCloseable {
  final int rewrites;
  private final long mark;
  private final Deque<Execution> runs = new ArrayDeque<>(2);

  /** Whether something wrote to the shared tree during the series. */
  boolean overlapped;

  public Headstart(Worker worker) {
    this.rewrites = worker.testbed().interpreters().rewrites();
    this.mark = worker.crowding().mark();
  }

  void add(Execution run) {
    runs.add(run);
  }

  /** Hands a run over, if it is the next that was made. */
  @Nullable Execution take(Interpreter by, Scenario scenario) {
    return !runs.isEmpty() && runs.element().isOf(by, scenario) ? runs.remove() : null;
  }

  /** The mark of {@link ProcessShortage} from before the first run. */
  public long mark() {
    return mark;
  }

  @Override
  public void close() {
    runs.forEach(Execution::close);
    runs.clear();
  }
}

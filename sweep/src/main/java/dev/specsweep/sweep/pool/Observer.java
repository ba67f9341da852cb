package dev.specsweep.sweep.pool;

import dev.specsweep.record.log.Measurement;
import java.util.List;
import java.util.function.Consumer;

/** Told what a pool does. Workers call it from their own threads, side by side. */
public interface Observer {
  /** A worker takes up a spec, perhaps not for the first time. */
  default void started(int worker, String spec) {}

  /** A worker has put a spec down, whether or not these runs decided it. */
  default void measured(int worker, List<Measurement> runs) {}

  /** A spec has its row. */
  default void decided(Result result) {}

  /** An observer of the results alone. */
  static Observer ofResults(Consumer<Result> each) {
    return new Observer() {
      @Override
      public void decided(Result result) {
        each.accept(result);
      }
    };
  }

  /** An observer that tells several others, in order. */
  static Observer all(Observer... observers) {
    return new Observer() {
      @Override
      public void started(int worker, String spec) {
        for (Observer observer : observers) {
          observer.started(worker, spec);
        }
      }

      @Override
      public void measured(int worker, List<Measurement> runs) {
        for (Observer observer : observers) {
          observer.measured(worker, runs);
        }
      }

      @Override
      public void decided(Result result) {
        for (Observer observer : observers) {
          observer.decided(result);
        }
      }
    };
  }
}

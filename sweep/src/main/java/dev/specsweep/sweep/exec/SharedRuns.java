package dev.specsweep.sweep.exec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The reference's runs of one spec, which serve each subject in turn. Their output stays where it
 * was captured, so a large one takes no heap between two subjects.
 */
public final class SharedRuns implements AutoCloseable {
  private final boolean wanted;
  private final Map<String, Execution> accepted = new HashMap<>();
  private final List<Map.Entry<String, Execution>> offered = new ArrayList<>();

  public SharedRuns(int subjects) {
    this.wanted = subjects > 1;
  }

  boolean isWanted() {
    return wanted;
  }

  /** The run under a key, which covers all that could change its answer. */
  Optional<Execution> get(String key) {
    return Optional.ofNullable(accepted.get(key));
  }

  /** Takes a run over from the attempt that made it. */
  void offer(String key, Execution run) {
    offered.add(Map.entry(key, run));
  }

  /** Ends an attempt. Only the runs of one that counted can be trusted by the next subject. */
  public void settle(boolean counted) {
    for (Map.Entry<String, Execution> run : offered) {
      if (!counted || accepted.putIfAbsent(run.getKey(), run.getValue()) != null) {
        run.getValue().close();
      }
    }
    offered.clear();
  }

  @Override
  public void close() {
    settle(false);
    accepted.values().forEach(Execution::close);
  }
}

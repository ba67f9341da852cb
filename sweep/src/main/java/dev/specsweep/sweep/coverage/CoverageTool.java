package dev.specsweep.sweep.coverage;

import dev.specsweep.limits.Fault;
import java.util.List;
import java.util.Map;

/**
 * Turns the files that an instrumented build leaves into lines. Several threads may use one at
 * once.
 */
public interface CoverageTool {
  /** The folder in a run's {@code {tmp}} to which the known tools' counters go. */
  String COUNTERS = "specsweep-counters";

  /** The variables that runs need. */
  Map<String, String> environment();

  /** Whether a file that a run left, by its path in {@code {tmp}}, holds counters. */
  boolean isCounters(String name);

  /** What to do about runs that leave none. */
  String remedy();

  /**
   * Reads the counters of one spec's runs.
   *
   * @throws Fault if the tool cannot
   */
  Counts read(List<Map<String, byte[]>> runs, ToolRunner runner);
}

package dev.specsweep.gates.perf.measure;

import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The {@code [perf]} table. Times are in milliseconds, and thresholds are fractions.
 *
 * @param digest of the table's keys and values, whatever their order and comments
 */
public record PerfPlan(
    Optional<List<String>> build,
    Optional<String> binary,
    List<String> measured,
    Metric metric,
    double minor,
    double major,
    double minDelta,
    Optional<ByteSize> maxSize,
    int warmup,
    int samples,
    Bounds bounds,
    List<Case> cases,
    String digest) {

  public String thresholds() {
    return "minor "
        + Figures.share(minor)
        + ", major "
        + Figures.share(major)
        + ", min-delta "
        + Figures.time(minDelta);
  }

  /** Which time is judged. */
  public enum Metric {
    WALL,
    CPU;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One {@code [[perf.case]]}.
   *
   * @param answer whether its stdout, or its checksum, must be the same on both sides
   * @param batches whether it times itself
   */
  public record Case(
      String name,
      List<String> command,
      int exit,
      boolean answer,
      Optional<Double> p95,
      boolean batches) {}

  /** Reads the plan in a config's text; empty if it has no such table. */
  public interface Reader {
    Optional<PerfPlan> read(String text, String name);
  }
}

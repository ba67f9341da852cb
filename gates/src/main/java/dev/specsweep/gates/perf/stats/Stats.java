package dev.specsweep.gates.perf.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Order statistics, which one stray sample cannot move far. */
public final class Stats {
  private static final int RESAMPLES = 4000;
  private static final long SEED = 1;

  /** A range of ratios. */
  public record Interval(double low, double high) {
    public boolean excludesNoChange() {
      return low > 1 || high < 1;
    }
  }

  private Stats() {}

  /** Of an even count, the mean of the middle two. Of none, or with any NaN, NaN. */
  public static double median(List<Double> values) {
    return median(sorted(values));
  }

  private static double median(double[] sorted) {
    int n = sorted.length;
    return n == 0 || Double.isNaN(sorted[n - 1])
        ? Double.NaN
        : (sorted[(n - 1) / 2] + sorted[n / 2]) / 2;
  }

  /** A percentile by nearest rank. */
  public static double percentile(List<Double> values, int percent) {
    double[] sorted = sorted(values);
    return Double.isNaN(median(sorted))
        ? Double.NaN
        : sorted[Math.max(1, (percent * sorted.length + 99) / 100) - 1];
  }

  private static double[] sorted(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
  }

  /**
   * A bootstrap 95% interval for the head's median over the base's. The same samples always give
   * the same one.
   */
  public static Interval ratioInterval(List<Double> base, List<Double> head) {
    Random random = new Random(SEED);
    double[] ratios =
        IntStream.range(0, RESAMPLES)
            .mapToDouble(i -> resampledMedian(head, random) / resampledMedian(base, random))
            .sorted()
            .toArray();
    return new Interval(ratios[RESAMPLES / 40], ratios[RESAMPLES - 1 - RESAMPLES / 40]);
  }

  private static double resampledMedian(List<Double> values, Random random) {
    double[] drawn = new double[values.size()];
    Arrays.setAll(drawn, i -> values.get(random.nextInt(drawn.length)));
    Arrays.sort(drawn);
    return median(drawn);
  }
}

package dev.specsweep.gates.perf.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatsTest {
  @Test
  void theMedianAveragesAndPercentilesTakeTheNearestRank() {
    List<Double> values = IntStream.rangeClosed(1, 20).asDoubleStream().boxed().toList();
    assertThat(
            List.of(
                Stats.median(values), Stats.percentile(values, 95), Stats.percentile(values, 96)))
        .containsExactly(10.5, 19.0, 20.0);
    assertThat(Stats.percentile(List.of(1.0, Double.NaN, 2.0, 3.0), 50)).isNaN();
  }

  @Test
  void theIntervalCoversNoChangeAboutAsOftenAsItSays() {
    Random random = new Random(19);
    Supplier<List<Double>> noise =
        () -> Stream.generate(() -> Math.exp(random.nextGaussian() / 5)).limit(30).toList();
    assertThat(
            IntStream.range(0, 100)
                .filter(i -> Stats.ratioInterval(noise.get(), noise.get()).excludesNoChange())
                .count())
        .isBetween(1L, 10L);
    assertThat(
            Stats.ratioInterval(noise.get(), noise.get().stream().map(time -> 2 * time).toList())
                .low())
        .isGreaterThan(1.5);
  }
}

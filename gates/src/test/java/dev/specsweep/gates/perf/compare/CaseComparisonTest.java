package dev.specsweep.gates.perf.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.Sample;
import dev.specsweep.gates.perf.measure.Series;
import dev.specsweep.limits.Bounds;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseComparisonTest {
  private static final PerfPlan PLAN =
      new PerfPlan(
          Optional.empty(),
          Optional.empty(),
          List.of(),
          PerfPlan.Metric.WALL,
          0.03,
          0.10,
          3,
          Optional.empty(),
          0,
          2,
          Bounds.DEFAULT,
          List.of(),
          "");

  private static Optional<Series> series(String times, boolean batches) {
    if (times == null) {
      return Optional.empty();
    }
    Series series = new Series("a", PerfPlan.Metric.WALL);
    for (String word : times.split(" ", -1)) {
      if (word.equals("crash")) {
        series.fail("SIGSEGV");
      } else {
        String[] parts = word.split("/", -1);
        double time = Double.parseDouble(parts[0].replace("x", ""));
        Optional<Long> bytes =
            parts.length > 1 ? Optional.of(Long.valueOf(parts[1])) : Optional.empty();
        series.add(
            new Sample(time, time, 0, batches ? List.of(time) : List.of(), Optional.empty(), bytes),
            word.contains("x") ? "other" : "same",
            false);
      }
    }
    return Optional.of(series);
  }

  @ParameterizedTest
  @CsvSource({
    "100 100,1 crash,false,FAILED",
    "100 100,,false,LOST",
    ",100 100,false,NEW",
    "100 100,1x 1x,false,DIFFER",
    "100 100x,100 100x,false,DIFFER",
    "100 100,110 110,false,MAJOR",
    "100 100,105 105,false,MINOR",
    "100 100,90 90,false,FASTER",
    "1000 1000,1020 1020,false,SAME",
    "100,200,false,SAME",
    "100 300,250 200,false,SAME",
    "1 1,2 2,false,SAME",
    "1 1,2 2,true,MAJOR",
    "9/100 9/100,9/110 9/110,true,MAJOR",
    "9/100 9/100,5/101 5/101,true,SAME",
    "9/100 9/100,5/90 5/90,true,FASTER"
  })
  void theFirstLineOfTheTableThatAppliesWins(
      String base, String head, boolean batches, Grade grade) {
    assertThat(
            CaseComparison.judge(
                    "a", series(base, batches), series(head, batches), true, PLAN, false)
                .grade())
        .isEqualTo(grade);
  }
}

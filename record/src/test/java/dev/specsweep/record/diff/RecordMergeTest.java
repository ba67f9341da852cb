package dev.specsweep.record.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RecordMergeTest {
  private static final String HEAD = "# specsweep record 1\n# limits: cpu=25s\n# rules: 0\n";

  /** For each spec, 0 is no row, 1 a match, and any other number a cause. */
  private static SweepRecord record(List<Integer> states) {
    return RecordFormat.parse(
        HEAD
            + IntStream.range(0, states.size())
                .filter(i -> states.get(i) > 0)
                .mapToObj(
                    i -> i + (states.get(i) == 1 ? "\tMATCH\n" : "\tDIFF\t" + states.get(i) + "\n"))
                .collect(joining()),
        "");
  }

  @Property(seed = "13")
  void changesToDifferentRowsAllSurvive(
      @ForAll @Size(6) List<@IntRange(max = 3) Integer> base,
      @ForAll @Size(6) List<@IntRange(max = 3) Integer> changed,
      @ForAll @Size(6) List<Boolean> isOurs) {
    Function<Boolean, SweepRecord> side =
        ours ->
            record(
                IntStream.range(0, 6)
                    .mapToObj(i -> (isOurs.get(i).equals(ours) ? changed : base).get(i))
                    .toList());
    RecordMerge merge =
        RecordMerge.of(record(base).judgements(), side.apply(true), side.apply(false));
    assertThat(merge).isEqualTo(new RecordMerge(RecordFormat.write(record(changed)), List.of()));
  }

  @Test
  void twoChangesToOneRowAreMarked() {
    RecordMerge merge =
        RecordMerge.of(
            record(List.of(2, 2)).judgements(), record(List.of(1, 1)), record(List.of(0, 1)));
    assertThat(merge.text())
        .isEqualTo(HEAD + "<<<<<<< ours\n0\tMATCH\n=======\n>>>>>>> theirs\n1\tMATCH\n");
    assertThat(merge.conflicts()).containsExactly("0");
  }

  @Test
  void rowsUnderDifferentHeadersAreNotMixedSilently() {
    SweepRecord other = RecordFormat.parse(HEAD.replace("25s", "5s"), "");
    assertThat(RecordMerge.of(Map.of(), record(List.of(1)), other).conflicts())
        .containsExactly("the header");
  }
}

package dev.specsweep.record.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
        RecordMerge.of(Optional.of(record(base)), side.apply(true), side.apply(false));
    assertThat(merge).isEqualTo(new RecordMerge(RecordFormat.write(record(changed)), List.of()));
  }

  @Test
  void twoChangesToOneRowAreMarked() {
    RecordMerge merge =
        RecordMerge.of(
            Optional.of(record(List.of(2, 2))), record(List.of(1, 1)), record(List.of(0, 1)));
    assertThat(merge.text())
        .isEqualTo(HEAD + "<<<<<<< ours\n0\tMATCH\n=======\n>>>>>>> theirs\n1\tMATCH\n");
    assertThat(merge.conflicts()).containsExactly("0");
  }

  @Test
  void differentHeadersWithoutABaseConflict() {
    SweepRecord other = RecordFormat.parse(HEAD.replace("25s", "5s"), "");
    assertThat(RecordMerge.of(Optional.empty(), record(List.of(1)), other).conflicts())
        .containsExactly("the header");
  }

  private static String header(String... overrides) {
    return HEAD.replace(
        "# rules",
        Stream.of(overrides).map(it -> "# override: " + it + "\n").collect(joining()) + "# rules");
  }

  private static RecordMerge merge(String base, String ours, String theirs) {
    return RecordMerge.of(
        Optional.of(RecordFormat.parse(base, "")),
        RecordFormat.parse(ours, ""),
        RecordFormat.parse(theirs, ""));
  }

  /** For each override, 0 is no line and any other number its bound. */
  private static String bounds(IntUnaryOperator state) {
    return header(
        IntStream.range(0, 5)
            .filter(i -> state.applyAsInt(i) > 0)
            .mapToObj(i -> "g" + i + " cpu=" + state.applyAsInt(i) + "s")
            .toArray(String[]::new));
  }

  @Property(seed = "13", tries = 300)
  void changesToDifferentLinesOfTheHeaderAllSurvive(
      @ForAll @Size(5) List<@IntRange(max = 2) Integer> base,
      @ForAll @Size(5) List<@IntRange(max = 2) Integer> changed,
      @ForAll @Size(5) List<Boolean> isOurs) {
    String was = bounds(base::get);
    String all = bounds(changed::get);
    assertThat(merge(was, was, all).text()).isEqualTo(all);
    assertThat(merge(was, all, was).text()).isEqualTo(all);
    assertThat(merge(was, all, all).text()).isEqualTo(all);
    RecordMerge merge =
        merge(
            was,
            bounds(i -> (isOurs.get(i) ? changed : base).get(i)),
            bounds(i -> (isOurs.get(i) ? base : changed).get(i)));
    assertThat(merge.conflicts()).isEmpty();
    assertThat(merge.text().lines()).containsExactlyInAnyOrderElementsOf(all.lines().toList());
  }

  @Test
  void addedOverridesKeepTheirPlacesAndOursComeFirst() {
    assertThat(
            merge(
                    header("m cpu=1s"),
                    header("m cpu=1s", "z cpu=1s", "both cpu=1s"),
                    header("top cpu=1s", "m cpu=2s", "a cpu=1s", "both cpu=1s"))
                .text())
        .isEqualTo(header("top cpu=1s", "m cpu=2s", "z cpu=1s", "a cpu=1s", "both cpu=1s"));
  }

  @Test
  void twoChangesToOneLineOfTheHeaderConflict() {
    String base = header("a cpu=1s");
    for (RecordMerge merge :
        List.of(
            merge(base, header("a cpu=2s"), header("a cpu=3s")),
            merge(base, header("a b cpu=1s"), header("a c cpu=1s")),
            merge(base, header(), header("a cpu=3s")),
            merge(HEAD, header("a cpu=2s"), header("a cpu=3s")),
            merge(HEAD, HEAD.replace(": 0", ": 1"), HEAD.replace(": 0", ": 2")))) {
      assertThat(merge.conflicts()).containsExactly("the header");
      assertThat(merge.text()).contains("cpu=25s\n<<<<<<< ours\n");
    }
  }

  @Test
  void aRowOfTheOlderFormatDoesNotJoinAnUpgradedRecord() {
    String upgraded = HEAD.replace("record 1", "record 2") + "a\tMATCH\n";
    assertThat(merge(HEAD + "a\tMATCH\n", HEAD + "a\tDIFF\tx\n", upgraded).conflicts())
        .containsExactly("a");
  }
}

package dev.specsweep.classifier.where;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.classifier.cause.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhereTest {
  private static String lines(List<String> words) {
    return words.stream().map(word -> word + "\n").collect(joining());
  }

  private static Where where(List<String> wanted, List<String> got) {
    return Where.of(Channel.STDOUT, new Alignment(lines(wanted), lines(got)));
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" ", -1));
  }

  private static List<String> numbers(int count) {
    return new ArrayList<>(IntStream.rangeClosed(1, count).mapToObj(Integer::toString).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a b c d e f|a X c d X X|stdout 2,5-6",
        "a b c|a|stdout 2-3",
        "a b|X a b X X|stdout 0+1,2+2",
        "a b|X Y Z b|stdout 1,1+2",
        "|X|stdout 0+1",
        "ok ok ok|ok X ok|stdout 2",
        "ok ok ok|ok|stdout 2-3",
        "x a y a|X a|stdout 1,3-4",
        "a b c|c X X|stdout 1-2,3+2; stdout by position 1-3"
      })
  void itNamesWantedLinesAndExtraOnes(String wanted, String got, String text) {
    assertThat(where(words(wanted), words(got))).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "stdout 2|stdout 2,5-6|true", "stdout 2,7|stdout 2,5-6|false",
            "stdout 1; exit|stdout 1,1+1|false", "stdout 1,1+1|stdout 1-2,2+1|true",
        "stdout 0+1|stdout 5+1|false", "stdout 3+2|stdout 3+1|false",
            "stdout 0+1,2+1|stdout 1-2,2+1|false", "stderr 1|stdout 1|false",
        "sloppy fails|sloppy fails; strict fails|true",
            "sloppy fails; strict skip|sloppy fails|false", "sloppy fails|sloppy crash|true",
            "strict fails|sloppy crash|false"
      })
  void oneIsWithinAnotherOnlyIfNothingIsWorse(String now, String before, boolean within) {
    assertThat(Where.parse(now).isWithin(Where.parse(before))).isEqualTo(within);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stdout",
        "stdout 0",
        "stdout 3,2",
        "stdout 2-1",
        "stdout 1,2",
        "exit 1",
        "exit;",
        "stdout 1+0",
        "/home/me",
        "stdout 1...0"
      })
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> Where.parse(text)).isInstanceOf(IllegalArgumentException.class);
  }

  @Provide
  Arbitrary<List<String>> output() {
    return Arbitraries.of("a", "b", "c", "d", "X").list().ofMaxSize(9);
  }

  @Property(seed = "26", tries = 2000)
  void itReadsBackAndCountsAsManyRightLinesAsThereCanBe(
      @ForAll("output") List<String> wanted, @ForAll("output") List<String> got) {
    Assume.that(!wanted.equals(got));
    Where where = where(wanted, got);
    assertThat(Where.parse(where.toString())).isEqualTo(where);
    assertThat(where.isWithin(where)).isTrue();
    int wrong = where.lines(Channel.STDOUT).gaps().stream().mapToInt(WrongLines.Gap::wrong).sum();
    assertThat(wanted.size() - wrong).isEqualTo(mostInCommon(wanted, got));
  }

  private static int mostInCommon(List<String> a, List<String> b) {
    if (a.isEmpty() || b.isEmpty()) {
      return 0;
    }
    List<String> restOfA = a.subList(1, a.size());
    List<String> restOfB = b.subList(1, b.size());
    return a.get(0).equals(b.get(0))
        ? 1 + mostInCommon(restOfA, restOfB)
        : Math.max(mostInCommon(restOfA, b), mostInCommon(a, restOfB));
  }

  /**
   * With two values, a wrong line always equals some wanted one, and can pass for a line that
   * moved.
   */
  @Property(seed = "27", tries = 5000)
  void aFlippedAnswerIsNeverTakenForAShift(
      @ForAll @Size(7) List<Boolean> wanted,
      @ForAll @Size(7) List<Boolean> before,
      @ForAll @Size(7) List<Boolean> after) {
    Assume.that(
        !wanted.equals(before)
            && IntStream.range(0, 7)
                .anyMatch(
                    i ->
                        before.get(i).equals(wanted.get(i))
                            && !after.get(i).equals(wanted.get(i))));
    Function<List<Boolean>, List<String>> text =
        values -> values.stream().map(String::valueOf).toList();
    assertThat(
            where(text.apply(wanted), text.apply(after))
                .isWithin(where(text.apply(wanted), text.apply(before))))
        .isFalse();
  }

  @Test
  void aLongListIsCutAndStillCompared() {
    List<String> wanted = numbers(3000);
    List<String> got = numbers(3000);
    IntStream.range(0, 1000).forEach(i -> got.set(3 * i, "X"));
    Where before = where(wanted, got);
    assertThat(before.toString())
        .hasSizeLessThan(450)
        .startsWith("stdout 1,4,7,")
        .matches(".*,\\d+\\.\\.\\.[0-9a-f]{16}");
    assertThat(Where.parse(before.toString())).isEqualTo(before);

    IntStream.range(0, 9).forEach(i -> got.set(3 * i, wanted.get(3 * i)));
    assertThat(where(wanted, got).isWithin(before)).isTrue();
    got.set(2998, "X");
    assertThat(where(wanted, got).isWithin(before)).isFalse();
    got.set(2997, wanted.get(2997));
    assertThat(where(wanted, got).isWithin(before)).isFalse();
  }

  @Test
  void aMissingLineHidesNothingInALongOutput() {
    List<String> got = numbers(50_000);
    got.remove(0);
    got.set(30_000, "X");
    got.add("X");
    assertThat(where(numbers(50_000), got).lines(Channel.STDOUT)).hasToString("1,30002,50000+1");
  }

  @Test
  void whereALongOutputCannotBeAlignedAnyChangeButOfGarbageMovesIt() {
    List<String> wanted = new Random(1).ints(9000, 0, 2).mapToObj(Integer::toString).toList();
    List<String> got = new ArrayList<>(wanted.subList(5, 8000));
    got.set(4000, "X");
    got.add("X");
    Where before = where(wanted, got);
    got.set(4000, "Y");
    assertThat(where(wanted, got)).isEqualTo(before);
    got.set(6000, "Y");
    assertThat(where(wanted, got).isWithin(before)).isFalse();
  }
}

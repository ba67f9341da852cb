package dev.specsweep.classifier.match;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Alignment;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitTest {
  private static final Map<String, String> PATTERNS =
      Map.of("%d", "\\d+", "%s", "[^\\n]+", "%a", "(?s).+", "%A", "(?s).*");
  private static final Wildcards WILDCARDS =
      new Wildcards(
          PATTERNS.entrySet().stream()
              .collect(
                  Collectors.toMap(Map.Entry::getKey, one -> UserPattern.compile(one.getValue()))));
  private static final Leeway ANY_ORDER = new Leeway(false, Optional.empty(), Leeway.Order.ANY);
  private static final Leeway CLOSE =
      new Leeway(false, Optional.of(new BigDecimal("1e-3")), Leeway.Order.EXACT);

  private static Fit fit(String want, String got, Leeway leeway) {
    return Fit.of(new ExpectedText(want, WILDCARDS, false), got, leeway, false);
  }

  private static String places(Fit fit) {
    return new Alignment(fit.want(), fit.got()).wrong().toString();
  }

  private static boolean byTheJdk(String want, String got) {
    String source = want;
    for (Map.Entry<String, String> wildcard : PATTERNS.entrySet()) {
      source = source.replace(wildcard.getKey(), "(?:" + wildcard.getValue() + ")");
    }
    return got.matches(source);
  }

  private static Arbitrary<String> texts(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(7).map(some -> String.join("", some));
  }

  @Provide
  Arbitrary<String> wanted() {
    return texts("%d", "%s", "%a", "%A", "%d\n", "%s\n", "%a\n", "x", "1\n", "x\n", "\n");
  }

  @Provide
  Arbitrary<String> output() {
    return texts("1", "x", "1\n", "x\n", "22\n", "\n", "%d\n", "%a");
  }

  @Property(seed = "41", tries = 20_000)
  void outputFitsJustWhenTheWholePatternMatches(
      @ForAll("wanted") String want, @ForAll("output") String got) {
    Fit fit = fit(want, got, Leeway.NONE);
    assertThat(fit.isEqual()).isEqualTo(byTheJdk(want, got));
    assertThat(fit.shown().equals(got)).isEqualTo(fit.isEqual());
  }

  @Provide
  Arbitrary<List<String>> wantedLines() {
    return Arbitraries.of("%d\n", "%s\n", "1\n", "x\n", "x%d\n").list().ofMaxSize(5);
  }

  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.of("1\n", "2\n", "x\n", "x1\n", "%d\n").list().ofMaxSize(5);
  }

  private static boolean inSomeOrder(List<String> want, List<String> got) {
    return want.isEmpty()
        ? got.isEmpty()
        : IntStream.range(0, got.size())
            .anyMatch(
                i -> {
                  List<String> rest = new ArrayList<>(got);
                  return byTheJdk(want.get(0), rest.remove(i))
                      && inSomeOrder(want.subList(1, want.size()), rest);
                });
  }

  @Property(seed = "42", tries = 10_000)
  void linesFitInAnyOrderJustWhenSomeOrderMatches(
      @ForAll("wantedLines") List<String> want, @ForAll("lines") List<String> got) {
    Fit fit = fit(String.join("", want), String.join("", got), ANY_ORDER);
    assertThat(fit.isEqual()).isEqualTo(inSomeOrder(want, got));

    List<String> reversed = new ArrayList<>(got);
    Collections.reverse(reversed);
    assertThat(fit(String.join("", want), String.join("", reversed), ANY_ORDER).got())
        .isEqualTo(fit.got());
  }

  private static int mostPairs(List<String> want, List<String> got, int w, int g) {
    return w == want.size() || g == got.size()
        ? 0
        : byTheJdk(want.get(w), got.get(g))
            ? 1 + mostPairs(want, got, w + 1, g + 1)
            : Math.max(mostPairs(want, got, w + 1, g), mostPairs(want, got, w, g + 1));
  }

  @Property(seed = "43", tries = 5000)
  void asManyLinesArePairedAsCanBe(
      @ForAll("wantedLines") List<String> want, @ForAll("lines") List<String> got) {
    int[] partners =
        Pairing.inOrder(want.size(), got.size(), (w, g) -> byTheJdk(want.get(w), got.get(g)));
    assertThat(IntStream.of(partners).filter(g -> g != Pairing.NONE).toArray())
        .hasSize(mostPairs(want, got, 0, 0))
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(IntStream.range(0, want.size()))
        .allMatch(w -> partners[w] == Pairing.NONE || byTheJdk(want.get(w), got.get(partners[w])));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a %d;b;c %d;d|a 1;X;c 2;d|2",
        "a %d;b;c %d;d|a 1;X;c y;d|2-3",
        "a %d;b;c %d|new;a 1;b;c 2|0+1",
        "a;%a;b;c|a;1;2;3;b;X|4",
        "a;%a;b;c|a;1;2;3;X;c|3",
        "a;b;%a;c|a;X;1;2;3;c|2",
        "%d|%d|1"
      })
  void thePlacesAreTheLinesThatNoWildcardAccepts(String want, String got, String places) {
    assertThat(
            places(fit(want.replace(';', '\n') + "\n", got.replace(';', '\n') + "\n", Leeway.NONE)))
        .isEqualTo(places);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x = 1.0000 m|x = 1.0009 m|true", "1.000|1.002|false", "1e3|1000.1|true",
            "-2.5ms|-2.5001ms|true", "0.0|-0.0|true", "0.0|1e-300|false", "1.5|-1.5|false",
        "10000|10001|false", "1|1.0|false", "1.0|1|false", "v1.0000|v1.0001|false",
            "1.0000.1|1.0001.1|false", "10000e1f|10001e1f|false", "1e9999|2e9999|false",
        "%d: 1.0000|7: 1.0001|true", "%d: 1.0000|7: 1.01|false", "%d: 1.0|7: 1|false"
      })
  void numbersWithAFractionAreCloseAndAllElseIsExact(String want, String got, boolean equal) {
    assertThat(fit(want, got, CLOSE).isEqual()).isEqualTo(equal);
  }

  @Test
  void longOutputIsMatchedOrRefusedWithoutAPassByMistake() {
    String numbers = IntStream.range(0, 50_000).mapToObj(i -> i + ".00001\n").collect(joining());
    Leeway both = new Leeway(false, CLOSE.numbers(), Leeway.Order.ANY);
    assertThat(
            fit(
                    numbers,
                    numbers
                        .replace("7.00001", "7.00002")
                        .lines()
                        .sorted()
                        .collect(joining("\n", "", "\n")),
                    both)
                .isEqual())
        .isTrue();
    assertThat(
            places(fit(numbers, "new\n" + numbers.replace("7.00001", "7.00002") + "last\n", CLOSE)))
        .isEqualTo("0+1,50000+1");

    Fit hard = fit("%a".repeat(5000) + "x", "y".repeat(1 << 20), Leeway.NONE);
    assertThat(hard.refused()).isTrue();
    assertThat(hard.isEqual()).isFalse();
  }
}

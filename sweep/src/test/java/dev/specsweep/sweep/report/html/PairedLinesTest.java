package dev.specsweep.sweep.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PairedLinesTest {
  @Provide
  Arbitrary<String> text() {
    return Arbitraries.of("a", "b", " ", "\n", "\n", "\n", "😀", "x".repeat(200))
        .list()
        .ofMaxSize(150)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "16")
  void eachLineIsShownUnderItsNumberAndADifferenceIsNeverCutAway(
      @ForAll("text") String wanted, @ForAll("text") String got) {
    PageData.Diff diff = PairedLines.of("", wanted, got, 1, line -> line);
    assertThat(diff.pairs().stream().allMatch(PageData.Pair::same)).isEqualTo(wanted.equals(got));
    for (PageData.Pair pair : diff.pairs()) {
      assertIsIn(wanted, pair.wanted());
      assertIsIn(got, pair.got());
      if (!pair.same()
          && pair.wanted() != null
          && pair.got() != null
          && !whole(wanted, pair.wanted()).equals(whole(got, pair.got()))) {
        assertThat(pair.wanted().text()).isNotEqualTo(pair.got().text());
      }
    }
  }

  private static String whole(String text, PageData.Line line) {
    return text.split("\n", -1)[line.number() - 1];
  }

  private static void assertIsIn(String text, PageData.Line line) {
    if (line != null) {
      assertThat(whole(text, line)).contains(line.text().replace("...", ""));
      assertThat(line.text().length()).isLessThanOrEqualTo(PairedLines.LONGEST_LINE + 7);
    }
  }
}

package dev.specsweep.classifier.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SignsTest {
  @Provide
  Arbitrary<String> patterns() {
    return Arbitraries.of(
            "a",
            "b",
            "a",
            "b",
            "A",
            "1",
            "]",
            "\\.",
            ".",
            "*",
            "?",
            "+",
            "{0}",
            "{0,1}",
            "{",
            "|",
            "(a|b)",
            "(",
            ")",
            "(?i)",
            "(?s)",
            "[ab]",
            "[]a]",
            "[^]]",
            "[(]",
            "[[:alpha:]]",
            "\\x61",
            "\\x{61}",
            "\\141",
            "\\pL",
            "\\b",
            "\\(",
            "\\Qa\\E",
            "^")
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<List<String>> texts() {
    return Arbitraries.strings()
        .withChars("aabbA1].({\n")
        .ofMaxLength(5)
        .list()
        .ofMinSize(1)
        .ofMaxSize(20);
  }

  @Property(seed = "1", tries = 20_000)
  void eachMatchHoldsThePatternsSign(
      @ForAll("patterns") String source, @ForAll("texts") List<String> texts) {
    Pattern pattern;
    try {
      pattern = Pattern.compile(source, Pattern.MULTILINE);
    } catch (PatternSyntaxException e) {
      return;
    }
    assertThat(texts)
        .filteredOn(text -> pattern.matcher(text).find())
        .allMatch(text -> text.contains(RequiredText.of(source)));
  }

  @Property(seed = "1")
  void theLinesThatHoldASignAreFoundWithTheirNumbers(
      @ForAll("texts") List<String> parts, @ForAll("texts") List<String> wanted) {
    String text = String.join("", parts);
    List<String> signs = wanted.stream().limit(2).map(sign -> sign.replace("\n", "")).toList();
    List<String> lines = Lines.of(text).toList();
    assertThat(Lines.holding(text, Signs.of(signs)))
        .isEqualTo(
            IntStream.range(0, lines.size())
                .filter(i -> signs.stream().anyMatch(lines.get(i)::contains))
                .mapToObj(i -> new Lines.Numbered(i + 1, lines.get(i)))
                .toList());
  }
}

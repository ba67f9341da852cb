package dev.specsweep.sweep.format.test262;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.limits.os.OsText;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontMatterTest {
  @Provide
  Arbitrary<List<String>> names() {
    return Arbitraries.of("async", "a.js", "Symbol.iterator", "class-fields", "__proto__")
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  @Property(seed = "15")
  void listsReadInEitherStyleAtAnyMarginWithAnyLineEnd(
      @ForAll("names") List<String> flags,
      @ForAll("names") List<String> includes,
      @ForAll @IntRange(max = 3) int margin,
      @ForAll("lineEnds") String end) {
    String yaml =
        "info: |\n  flags: [wrong]\n  \0: {\nflags: ["
            + String.join(",\n   ", flags)
            + "]\nincludes:\n"
            + includes.stream().map(name -> "- " + name + " # why\n").collect(joining())
            + "negative:\n  type: E\n  phase: parse\nesid: x: y\n";
    assertThat(
            FrontMatter.of(("// top\n/*---\n" + yaml.indent(margin) + "---*/").replace("\n", end)))
        .isEqualTo(
            new FrontMatter(
                includes, flags, List.of(), Optional.of(new FrontMatter.Negative("parse", "E"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "flags: [a]",
        "flags: a\n---*/",
        "negative: SyntaxError\n---*/",
        "flags: [[[[[[[[[[[[a]]]]]]]]]]]]\n---*/"
      })
  void whatCannotBeReadIsRefused(String rest) {
    assertThatThrownBy(() -> FrontMatter.of("/*---\n" + rest))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aWideEncodingIsRefusedByName(String charset) {
    for (String mark : List.of("", "\ufeff")) {
      byte[] test = (mark + "/*---\nflags: [async]\n---*/\n").getBytes(Charset.forName(charset));
      assertThatThrownBy(() -> FrontMatter.of(OsText.decode(test))).hasMessageContaining(charset);
    }
  }
}

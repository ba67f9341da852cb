package dev.specsweep.classifier.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "{\"a\":1,\"b\":[]} 2 ~ { \"b\": [ ], \"\\u0061\": 1.0 }2e0 ~ true",
        "100 ~ 1E2 ~ true",
        "-0 ~ 0.0 ~ true",
        "1e999999999 ~ 10e999999998 ~ true",
        "9007199254740993 ~ 9007199254740992 ~ false",
        "0.1 ~ 0.10000000000000001 ~ false",
        "[1,2] ~ [2,1] ~ false",
        "1 ~ \"1\" ~ false",
        "{\"a\":1,\"a\":2} ~ {\"a\":2} ~ false",
        "[1] ~ [1]] ~ false",
        "[1,] ~ [1] ~ false",
        "1 2 ~ 12 ~ false",
        "\"\\ud800\" ~ \"\\ud801\" ~ false",
        "NaN ~ nan ~ false"
      })
  void valuesAreEqualOrNot(String a, String b, boolean equal) {
    assertThat(JsonValues.canonical(a).equals(JsonValues.canonical(b))).isEqualTo(equal);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "[",
            "]",
            "{",
            "}",
            ",",
            ":",
            "\"a\"",
            "\"\\n\\\"\"",
            "1.50",
            "1e99999999999",
            "null",
            " ",
            "[1]",
            "{\"b\":{},\"a\":2}")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "44", tries = 3000)
  void aCanonicalTextIsItsOwn(@ForAll("texts") String text) {
    String canonical = JsonValues.canonical(text);
    assertThat(
            canonical.equals("(not JSON) " + text)
                || JsonValues.canonical(canonical).equals(canonical))
        .isTrue();
  }

  @Test
  void deepNestingIsComparedAsText() {
    assertThat(JsonValues.canonical("[".repeat(100_000) + "]".repeat(100_000)))
        .startsWith("(not JSON)");
  }
}

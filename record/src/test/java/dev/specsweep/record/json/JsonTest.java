package dev.specsweep.record.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.specsweep.limits.os.OsText;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  record Inner(long wallMs, @OmitNull @Nullable String note) {}

  record Outer(
      @JsonProperty("new") String fresh,
      @JsonUnwrapped Inner inner,
      @Nullable Double ratio,
      List<Inner> more) {}

  private static final String TEXT =
      "{\"new\":\"a\",\"wall_ms\":1,\"ratio\":null,\"more\":[{\"wall_ms\":2,\"note\":\"n\"}]}\n";

  @Test
  void componentsAreRenamedUnwrappedAndLeftOut() {
    assertThat(Json.line(new Outer("a", new Inner(1, null), null, List.of(new Inner(2, "n")))))
        .isEqualTo(TEXT);
  }

  @Property(seed = "24")
  void aRecordReadsBackWhole(
      @ForAll @Size(max = 9) byte[] text,
      @ForAll long number,
      @ForAll double ratio,
      @ForAll boolean absent) {
    Inner inner = new Inner(number, absent ? null : OsText.decode(text));
    Outer outer = new Outer(OsText.decode(text), inner, absent ? null : ratio, List.of(inner));
    assertThat(JsonReader.read(Json.document(outer), Outer.class)).contains(outer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"new\":\"a\",|",
        "\"a\"|null",
        "\"ratio\":null,|",
        "\"wall_ms\":2,|",
        ":2|:2.5",
        ":2|:\"2\"",
        ":2|:null",
        "}]|},null]",
        "]}|]"
      })
  void whatIsMissingOrHasAnotherTypeIsRefused(String from, String to) {
    assertThat(JsonReader.read(TEXT.replace(from, Objects.toString(to, "")), Outer.class))
        .isEmpty();
  }

  @Test
  void anUnknownFieldIsRefusedOnlyWhereExactnessIsAskedFor() {
    String text = "{\"wall_ms\":2,\"later\":[1]}";
    assertThat(JsonReader.read(text, Inner.class)).contains(new Inner(2, null));
    assertThatThrownBy(
            () -> JsonReader.readExactly(JsonReader.tree(text).orElseThrow(), Inner.class))
        .hasMessageContaining("unknown field \"later\"");
  }
}

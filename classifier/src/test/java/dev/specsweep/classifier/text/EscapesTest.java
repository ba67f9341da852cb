package dev.specsweep.classifier.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.limits.os.OsText;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EscapesTest {
  @Property(seed = "6", tries = 1000)
  void anyBytesMakeOnePrintableFieldAndComeBack(@ForAll @Size(max = 20) byte[] bytes) {
    String field = Escapes.field(OsText.decode(bytes));
    assertThat(field).doesNotContainPattern("[\\x00-\\x1f\\x7f]|^[#=+@\"-]");
    assertThat(new String(field.getBytes(UTF_8), UTF_8)).isEqualTo(field);
    assertThat(OsText.encode(Escapes.unescape(field))).isEqualTo(bytes);
  }

  @Test
  void theEscapesAreTheDocumentedOnes() {
    assertThat(Escapes.field("#a#\\\t\n\r\033é\udcff\u202e"))
        .isEqualTo("\\x23a#\\\\\\t\\n\\r\\x1bé\\xff\\xe2\\x80\\xae");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\\", "\\q", "\\x1", "\\xzz"})
  void aStrayBackslashIsRefused(String field) {
    assertThatThrownBy(() -> Escapes.unescape(field)).isInstanceOf(IllegalArgumentException.class);
  }
}

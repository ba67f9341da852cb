package dev.specsweep.classifier.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserPatternTest {
  @Test
  void aDotIsOneCharacterAndStrayBytesStayApart() {
    assertThat(UserPattern.compile("^.$").replaceAll("é\n\udcdd\nab", "X")).isEqualTo("X\nX\nab");
    assertThat(UserPattern.compile("\\d").replaceAll("1\udcdd\udcde", ""))
        .isEqualTo("\udcdd\udcde");
  }

  @Test
  void aTemplateIsLiteralButForItsGroups() {
    assertThat(UserPattern.compile("(a)(b)?").replaceAll("a", "$1$2 $3 $$1 \\ $"))
        .isEqualTo("a $3 $1 \\ $");
  }

  @ParameterizedTest
  @ValueSource(strings = {"((a{1000}){1000}){1000}", "(", "(?=x)", "a\\1", ""})
  void aBadOrHugePatternIsRefusedWithItsRemedy(String source) {
    assertThatThrownBy(() -> UserPattern.compile(source))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("; ");
  }
}

package dev.specsweep.sweep.testbed.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class RunLinesTest {
  @Property(tries = 40, seed = "40")
  void aValueStaysOneWordInAnyQuotes(
      @ForAll
          @Chars({'a', ' ', '\'', '"', '$', '`', '\\', '(', ')', '*', ';', '{', '\t'})
          @StringLength(min = 1, max = 8)
          String value)
      throws Exception {
    String line =
        RunLines.expand(
            "printf '[%%s]' %s \"%s\" '%s' \"$(printf %%s %s)\"",
            Map.of("%s", "{spec}", "%%", "%"), Map.of("{spec}", value));
    Process bash = new ProcessBuilder("bash", "-c", line).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(("[" + value + "]").repeat(4));
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.record.json.JsonReader;
import java.util.List;

/** What a command line gave. */
public record Reply(int code, String out, String err) {

  public Reply exits(int expected) {
    assertThat(code).as("the exit code, with:%n%s%s", out, err).isEqualTo(expected);
    return this;
  }

  /** Asserts exit 2, and one message that holds these parts. */
  public void refuses(String... parts) {
    exits(2);
    List<String> messages =
        err.lines()
            .filter(line -> line.startsWith("specsweep: ") && !line.contains("warning:"))
            .toList();
    assertThat(messages).as(err).hasSize(1);
    assertThat(messages.get(0)).contains("; ").doesNotContain("internal error");
    assertThat(err).contains(parts).doesNotContain("\tat ");
  }

  public JsonNode json() {
    return JsonReader.tree(out).orElseThrow();
  }
}

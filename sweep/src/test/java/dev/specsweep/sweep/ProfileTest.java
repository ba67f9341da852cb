package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class ProfileTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuiteWithATail() {
    ws.config("");
    IntStream.range(0, 8).forEach(i -> ws.spec("quick/" + i + ".sh", "echo"));
    ws.spec("slow/last.sh", "sleep 0.3; echo");
  }

  @Test
  void theProfileIsReadFromTheLog() {
    ws.run("profile").refuses("no log");
    ws.allMatch(9, "-j", "2");
    ws.shell("rm -r specs");
    String text = ws.run("profile").exits(0).out();
    assertThat(text)
        .contains("run of 9 specs", "tree", "runs", "harness", "idle")
        .containsSubsequence("slow/last.sh", "quick/", "  slow\n", "  quick\n");
    assertThat(ws.run("profile").out()).isEqualTo(text);
    long logged =
        ws.measurements().stream()
            .filter(line -> line.get("spec").asText().startsWith("slow"))
            .mapToLong(line -> line.get("wall_us").asLong())
            .sum();
    assertThat(ws.run("profile", "--json", "--top", "1").json().at("/specs/0/wall_ms").asLong())
        .isEqualTo(logged / 1000);
  }

  @Test
  void aSpecThatWasSlowStartsFirstNextTime() {
    ws.allMatch(9, "-j", "1");
    assertThat(ws.measurements().get(0).get("spec").asText()).isEqualTo("quick/0.sh");
    ws.allMatch(9, "-j", "1");
    assertThat(ws.measurements().get(0).get("spec").asText()).isEqualTo("slow/last.sh");
  }
}

package dev.specsweep.sweep.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Workspace;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CausesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void fivePlantedBugsAreTheTopFiveCauses() {
    ws.config("");
    Random random = new Random(20);
    for (int i = 0; i < 300; i++) {
      int n = random.nextInt(100_000);
      String word = "w" + Integer.toString(random.nextInt(1 << 30), 36);
      String name = "g" + i % 7 + "/" + i + ".sh";
      switch (i % 5) {
        case 0 ->
            ws.spec(
                name, "echo \"undefined method 'zip' for \\\"" + word + "\\\"\"", word + " " + n);
        case 1 -> ws.spec(name, "echo \"undefined method 'sum' for " + n + "\"", "" + n);
        case 2 -> ws.spec(name, "echo " + n + ".0", "" + n);
        case 3 ->
            ws.spec(
                name,
                "echo \"gc.c:41: object 0x7f" + n + "abcd freed twice in $0\" >&2; kill -ABRT $$",
                word);
        default -> ws.spec(name, "echo " + word, word.toUpperCase(Locale.ROOT));
      }
    }
    ws.spec("odd.sh", "echo; exit 3", "");
    ws.run("run").exits(0);
    ws.shell("rm -r specs .specsweep");
    JsonNode causes = ws.run("causes", "--json").exits(0).json().get("causes");
    assertThat(causes)
        .map(cause -> cause.get("files").asInt() + " " + cause.get("shape").asText())
        .containsExactly(
            "60 stdout: got \"<n>.<n>\", want \"<n>\"",
            "60 stdout: got \"<word>\", want \"<word>\"",
            "60 stdout: got \"undefined method 'sum' for <n>\"",
            "60 stdout: got \"undefined method 'zip' for <s>\"",
            "60 SIGABRT: gc.c: object <n> freed twice in <file>",
            "1 exit");
    assertThat(ws.run("causes").out())
        .isEqualTo(ws.run("causes").out())
        .contains("and 4 more", "6 causes for 301 rows");
    assertThat(ws.run("causes", "--format", "markdown", "--top", "1").out().lines())
        .hasSize(3)
        .last()
        .asString()
        .contains("&lt;n&gt;");
  }
}

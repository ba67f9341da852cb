package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sweep reports rests on runs that prove something, and on its own. */
class EvidenceTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuiteWithAHarness() {
    ws.config("");
    ws.write("specs/harness", ":\n");
    IntStream.range(0, 5).forEach(i -> ws.spec(i + ".sh", ". ./harness; echo $1"));
    ws.run("run").exits(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run --failed",
        "run 3.sh",
        "check --allow-improved .",
        "check --allow-improved 1.sh",
        "verify 1.sh",
        "show 1.sh",
        "bless 1.sh",
        "run --shard 1/1 --out out 1.sh"
      })
  void aBrokenHarnessIsRefusedInAnySelection(String command) {
    String record = ws.record();
    ws.write("specs/harness", "echo cannot load the harness; exit 1\n");
    ws.run(command.split(" ", -1)).refuses("nothing was compared", "cannot load the harness");
    assertThat(ws.record()).isEqualTo(record);
    assertThat(ws.path("specs/1.out")).doesNotExist();
  }

  @Test
  void soIsOneThatMakesTheReferenceCrash() {
    ws.write("specs/harness", "kill -SEGV $$\n");
    ws.run("run", "--failed").refuses("nothing was compared");
  }

  @Test
  void aSelectionOfSpecsThatAreMeantToFailWorks() {
    IntStream.range(0, 40).forEach(i -> ws.spec("reject/" + i + ".sh", "echo rejected; exit 1"));
    assertThat(ws.run("run", "reject").exits(0).out())
        .contains("40 specs: 40 MATCH")
        .doesNotContain("Warning");
    assertThat(ws.rows()).hasSize(45);
  }

  @Test
  void theSummaryWarnsWhenNoReferenceRunSucceeded() {
    IntStream.range(0, 5).forEach(i -> ws.spec(i + ".sh", "echo title " + i + "; exit 1"));
    assertThat(ws.run("run").exits(0).out()).contains("Warning: No run of the reference succeeded");
    ws.run("run", "--shard", "1/1", "--out", "out").exits(0);
    assertThat(ws.run("merge", "out", "--json").exits(0).json().at("/warnings/0").asText())
        .contains("title 0");
  }

  @Test
  void twoConfigsInOneFolderKeepTheirOwnLogs() {
    ws.spec("0.sh", "echo $1 >&2; echo x", "y");
    ws.run("run").exits(0);
    ws.write(
        "other.toml",
        Workspace.CONFIG.replace("\"subject\"]", "\"OTHER\"]") + "[record]\ndir = 'other'\n");
    IntStream.range(0, 12).forEach(i -> ws.run("run", "-c", "other.toml", "0.sh").exits(0));
    ws.run("report", "--html", "page.html").exits(0);
    assertThat(ws.read("page.html")).contains("\"text\":\"subject\"").doesNotContain("\"OTHER");
    assertThat(ws.run("profile").exits(0).out()).contains("run of 5 specs");
    assertThat(ws.run("profile", "-c", "other.toml").exits(0).out()).contains("run of 1 spec");
  }

  @Test
  void aRepeatCommandRunsWhateverThePathIs() {
    ws.config("[env]\nset = { PATH = '/nowhere' }\n");
    assertThat(
            ws.shell(
                ws.run("show", "0.sh", "--json").exits(1).json().at("/subject/command").asText()))
        .isEqualTo("subject\n");
  }

  @Test
  void theSummaryOfACheckIncludesItsRepeats() {
    ws.spec("0.sh", "sleep 0.1; echo moved", "x");
    long elapsed = ws.run("check", "0.sh", "--json").exits(1).json().get("elapsed_ms").asLong();
    assertThat(ws.measurements()).hasSize(4);
    assertThat(elapsed)
        .isGreaterThanOrEqualTo(
            ws.measurements().stream().mapToLong(line -> line.get("wall_ms").asLong()).sum());
  }

  @Test
  void aSanitizersReportIsACrashWithItsPlace() {
    Needs.programs("cc");
    ws.write(
        "vm.c",
        "#include <stdlib.h>\nint main(void) { char *volatile p = malloc(4); free(p); return *p; }\n");
    ws.shell("cc -w -g -fsanitize=address vm.c -o vm");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace("\"sh\", \"{spec}\", \"subject\"", "\"./vm\", \"{spec}\""));
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .allMatch(
            row ->
                row.endsWith(
                    "\tCRASH\taborted: AddressSanitizer: heap-use-after-free vm.c in main"));
  }
}

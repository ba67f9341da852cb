package dev.specsweep.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSmallSuite() {
    ws.config("");
    ws.spec("a/same.sh", "echo same");
    ws.spec("a/other.sh", "echo $1");
    ws.spec("b/same.sh", "echo same");
  }

  @Test
  void aSweepWritesTheRecordTheStatusAndTheLog() {
    Reply reply = ws.run("run").exits(0);
    assertThat(ws.record())
        .isEqualTo(
            """
            # specsweep record 3
            # limits: cpu=25s wall-ratio=24 memory=6GiB output=16MiB scratch=1GiB
            a/other.sh\tDIFF\tstdout, 1 line: got "subject", want "reference"\tstdout 1
            a/same.sh\tMATCH
            b/same.sh\tMATCH
            """);
    assertThat(ws.read("record/STATUS.md"))
        .contains("| a | 2 | 1 | 1 |", "| **total** | 3 | 2 | 1 |");
    assertThat(reply.out()).contains("3 specs: 2 MATCH, 1 DIFF").doesNotContain("harness");
    assertThat(ws.measurements())
        .hasSize(6)
        .allMatch(line -> line.has("cpu_ms") && line.get("exit").asInt() == 0);
    assertThat(ws.read(".specsweep/runs/latest/output/a/other.sh/subject.stdout"))
        .isEqualTo("subject\n");
    assertThat(ws.path(".specsweep/runs/latest/output/a/same.sh")).doesNotExist();
    assertThat(ws.read(".specsweep/runs/latest/host.json")).contains("\"cores\"");
  }

  @Test
  void aPartialSweepChangesOnlyItsOwnRowsAndAFullOneDropsWhatIsGone() {
    ws.run("run").exits(0);
    ws.spec("a/other.sh", "echo mended");
    ws.spec("a/same.sh", "echo $1");
    ws.shell("rm specs/b/same.sh");
    assertThat(ws.run("run", "a/other.sh").exits(0).out())
        .contains("fixed      a/other.sh  DIFF -> MATCH", "1 row moved");
    assertThat(ws.rows())
        .containsExactly("a/other.sh\tMATCH", "a/same.sh\tMATCH", "b/same.sh\tMATCH");
    assertThat(ws.run("run", "--json").exits(0).json().get("moved").findValuesAsText("kind"))
        .containsExactly("regressed", "gone");
    assertThat(ws.rows()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a/", "./a", "a/*.sh", "specs/a", "specs/a/*", "link/a", "{a,c}/**"})
  void aPathIsTriedInTheSuiteAndThenFromHere(String path) {
    ws.shell("ln -s specs link");
    assertThat(ws.run("run", "--list", path).exits(0).out()).isEqualTo("a/other.sh\na/same.sh\n");
    assertThat(ws.path("record")).doesNotExist();
  }

  @Test
  void filesThatAreNamedInFullRunOnceEachAndLeaveTheOtherRows() {
    assertThat(ws.run("run", "--list", "b/same.sh", "a/same.sh", "b/same.sh").exits(0).out())
        .isEqualTo("a/same.sh\nb/same.sh\n");
    ws.run("run").exits(0);
    String before = ws.record();
    ws.shell("rm specs/a/other.sh");
    ws.run("run", "b/same.sh", "a/same.sh").exits(0);
    assertThat(ws.record()).isEqualTo(before);
  }

  @Test
  void aPartialSweepDoesNotMixRowsUnderAnotherHeader() {
    ws.run("run").exits(0);
    String before = ws.record();
    ws.config("[limits]\ncpu = 5\n");
    ws.run("run", "a").refuses("header differs", "cpu=25s", "cpu=5s");
    ws.run("check").refuses("not comparable");
    assertThat(ws.record()).isEqualTo(before);
    assertThat(ws.run("run").exits(0).out()).contains("The header changed");
  }

  @Test
  void failedRepeatsOnlyWhatIsNotAMatch() {
    ws.run("run", "--failed").refuses("no record");
    ws.run("run").exits(0);
    ws.spec("a/other.sh", "echo mended");
    ws.spec("a/same.sh", "echo $1");
    ws.allMatch(3, "--failed");
    assertThat(ws.measurements())
        .hasSize(2)
        .allMatch(line -> line.get("spec").asText().equals("a/other.sh"));
    assertThat(ws.run("run", "--failed").exits(0).out()).contains("0 specs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "check"})
  void aDamagedRecordIsRefusedAndLeftAlone(String command) {
    ws.run("run").exits(0);
    String damaged = ws.record() + "<<<<<<< HEAD\n";
    ws.write("record/verdicts.tsv", damaged);
    ws.run(command).refuses("record/verdicts.tsv:6: ", "conflict markers");
    assertThat(ws.record()).isEqualTo(damaged);
  }

  @Test
  void aGlobThatEndsInASlashSelectsFoldersAlone() {
    ws.write("specs/top/file.sh", "");
    ws.write("specs/top/folder/deep/inner.sh", "");
    assertThat(ws.run("run", "--list", "top/*/").exits(0).out())
        .isEqualTo("top/folder/deep/inner.sh\n");
  }

  @Test
  void aSelectionOfNothingIsRefused() {
    ws.write("specs/notes.txt", "");
    ws.run("run", "a", "nothing").refuses("\"nothing\" selects no spec");
    ws.run("run", "notes.txt").refuses("suite.include");
    ws.run("run", "").refuses("selects no spec");
    Reply unclosed = ws.run("run", "{one,\033other");
    unclosed.refuses("has a { that is not closed");
    assertThat(unclosed.err()).doesNotContain("\033");
    ws.run("run", "-j", "0").refuses("--jobs");
    ws.run("rnu").refuses("did you mean \"run\"");
    assertThat(ws.path("record")).doesNotExist();
  }

  @Test
  void aSweepThatComparesNothingWritesNoRecord() {
    for (String name : List.of("a/same.sh", "a/other.sh", "b/same.sh")) {
      ws.spec(name, "echo \"$0: the harness is too old\"; exit 1");
    }
    ws.run("run").refuses("nothing was compared", "same output", "the harness is too old");
    ws.run("run", "--resume").refuses("nothing was compared");
    ws.config("[[override]]\nmatch = '**'\nskip = 'later'\n");
    ws.run("run").refuses("nothing was compared");
    assertThat(ws.path("record")).doesNotExist();
    ws.run("run", "a").exits(0);
    assertThat(ws.rows()).containsExactly("a/other.sh\tSKIP\tlater", "a/same.sh\tSKIP\tlater");
  }

  @Test
  void symlinkLoopsEndAndLinksKeepTheirMeaning() {
    ws.write("lib/shared.txt", "from outside\n");
    ws.spec(
        "a/other.sh",
        "cat out/shared.txt; echo changed > absolute; cat b/same.sh",
        "from outside\nchanged");
    ws.config("shared", "");
    ws.shell(
        "cd specs; ln -s . a/loop; ln -s self.sh self.sh; ln -s same.sh a/alias.sh; ln -s ../lib out; ln -s \"$PWD/b/same.sh\" absolute");
    ws.allMatch(4);
    assertThat(ws.read("specs/b/same.sh")).isEqualTo("echo same\n");
  }

  @Test
  void theSummaryNamesWhatCameNearABound() {
    ws.config("[limits]\noutput = '1K'\n");
    ws.spec("a/near.sh", "head -c 800 /dev/zero");
    assertThat(ws.run("run").exits(0).out())
        .contains("used 78% of its output bound on a/near.sh.")
        .doesNotContain("same.sh");
  }

  @Test
  void aTerminalGetsColourAndALiveLineAndAPipeNeither() {
    ws.spec("slow.sh", "until [ -e OUTSIDE/go ]; do sleep 0.01; done");
    Pattern line =
        Pattern.compile("\r\033\\[K3/4  2 MATCH, 1 DIFF  \\d+s left  slow.sh \\(\\d+s\\)");
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    CompletableFuture<Reply> sweep =
        CompletableFuture.supplyAsync(() -> ws.run(true, err, "run", "-j", "1"));
    try {
      Workspace.await("the live line", () -> line.matcher(err.toString(UTF_8)).find());
    } finally {
      ws.shell("touch $OUTSIDE/go");
    }
    Reply shown = sweep.join().exits(0);
    assertThat(shown.out()).contains("\033[32mMATCH");
    assertThat(shown.err()).endsWith("\r\033[K");
    Reply piped = ws.run("run").exits(0);
    assertThat(piped.out() + piped.err()).doesNotContain("\033", "\r");
    ws.environment.put("NO_COLOR", "1");
    assertThat(ws.run(true, "run").out()).doesNotContain("\033");
  }
}

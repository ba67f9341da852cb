package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run says on stderr counts, under a config that does not mention it. */
class ErrorsCountTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void aLostMessageFailsTheCheckUnlessOnlyStdoutIsAskedFor() {
    ws.config("");
    ws.spec("a.sh", "echo start; [ $1 = subject ] || echo 'no such key' >&2; exit 1");
    assertThat(ws.sweptRow("a.sh")).startsWith("DIFF\tstderr, 1 line");
    ws.config("[compare]\nstreams = ['stdout', 'stderr']\n");
    ws.run("check").exits(0);
    ws.config("[compare]\nstreams = ['stdout']\n");
    assertThat(ws.sweptRow("a.sh")).isEqualTo("MATCH");
    assertThat(ws.record()).contains("# compare.streams: stdout\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 |      |                                | DIFF
          0 |      | streams = ["stdout"]           | MATCH
          1 |      |                                | MATCH
          1 |      | streams = ["stdout", "stderr"] | DIFF
          0 | oops |                                | MATCH
          0 | oops | streams = ["stdout", "stderr"] | DIFF
          """)
  void aSpecThatMustSucceedAndSaysNothingOfStderrPrintsNothingThere(
      int exit, String pattern, String keys, String verdict) {
    ws.expectConfig("[compare]\n" + (keys == null ? "" : keys));
    ws.spec("a.sh", "echo oops >&2; echo more >&2; exit " + exit);
    ws.write("specs/a.exit", exit + "\n");
    if (pattern != null) {
      ws.write("specs/a.err", pattern);
    }
    assertThat(ws.sweptRow("a.sh")).startsWith(verdict);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.err", "a.stderr"})
  void masksApplyToAStatedStderrAndShowNamesThem(String sidecar) {
    ws.expectConfig(
        "[compare]\nstreams = ['stdout']\nmasks = [{ pattern = '\\d+ ms', with = 'N ms' }]\n");
    ws.spec("a.sh", "echo took 12 ms >&2; echo 1 ms");
    ws.write("specs/a.out", "N ms\n");
    ws.write("specs/" + sidecar, "took N ms\n");
    ws.allMatch(1);
    assertThat(ws.run("show", "a.sh").exits(0).out())
        .contains("masked in the subject's stdout: \\d+ ms");
  }

  @Test
  void theWholeStderrIsNoPattern() {
    ws.expectConfig("");
    ws.spec("a.sh", "echo 'got abc' >&2");
    ws.write("specs/a.stderr", "got a.c\n");
    assertThat(ws.sweptRow("a.sh")).contains("got \"got abc\", want \"got a.c\"");
  }

  @Test
  void twoSidesThatCannotLoadTheTestHaveNotMatched() {
    ws.config("");
    ws.spec("a.sh", ". ./assert.inc\nassert 1");
    ws.spec("b.sh", "echo $((1 / 0))");
    ws.spec("c.sh", "echo 1");
    assertThat(ws.sweptRow("a.sh")).isEqualTo("SKIP\tboth failed: cannot load ./assert.inc");
    assertThat(ws.rows()).contains("b.sh\tMATCH");
    ws.run("check", "a.sh").exits(0);
    ws.spec("a.sh", "[ $1 = subject ] && exit 3; . ./assert.inc");
    assertThat(ws.run("check", "--json").exits(1).out()).contains("worse");
  }

  @Test
  void anExceptionOfASubjectInPythonIsNamed() {
    Needs.programs("python3");
    ws.config("[compare]\naborted = '^Traceback'\n");
    ws.spec("a.sh", "python3 -c '{}[7]'", "1");
    assertThat(ws.sweptRow("a.sh")).isEqualTo("CRASH\taborted: KeyError: 7");
  }

  @Test
  void zigsPanicHasNoThreadId() {
    ws.config("shared", "");
    ws.spec("a.sh", "echo \"thread $$ panic: integer overflow\" >&2; kill -ABRT $$", "1");
    assertThat(ws.sweptRow("a.sh")).endsWith("thread {pid} panic: integer overflow");
  }
}

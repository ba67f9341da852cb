package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code bless} stores only what a reference really answered to the spec. */
class RealAnswersTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private void referenceIs(String script) {
    ws.expectConfig("");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace("\"{spec}\", \"reference\"", "\"{config}/reference.sh\", \"{spec}\""));
    ws.write("reference.sh", script);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo 'index out of range' >&2", "true"})
  void aFailureIsStoredWithItsMessage(String script) {
    ws.expectConfig("");
    ws.spec("a.sh", script + "; exit 1");
    ws.spec("b.sh", "echo 2");
    ws.run("bless").exits(0);
    ws.allMatch(2);
    assertThat(ws.path("specs/b.stderr")).doesNotExist();
    ws.spec("a.sh", "echo 'syntax error' >&2; exit 1");
    ws.run("check").exits(1);
  }

  @Test
  void patternsForStderrAreNeverReplaced() {
    ws.expectConfig("");
    ws.spec("a.sh", "echo 'error 7' >&2; echo 1");
    ws.write("specs/a.err", "error \\d\n");
    ws.run("bless").exits(0);
    assertThat(ws.shell("ls specs")).isEqualTo("a.err\na.out\na.sh\n");
    ws.spec("a.sh", "echo other >&2; echo 1");
    assertThat(ws.run("bless").exits(1).out()).contains("its stderr lacks");
    assertThat(ws.read("specs/a.err")).isEqualTo("error \\d\n");
  }

  @Test
  void aMissingFrameworkReplacesNothing() {
    ws.expectConfig("");
    ws.spec("a.sh", ". ./assert.inc");
    ws.spec("b.sh", "echo 1");
    ws.write("specs/a.out", "ok\n");
    assertThat(ws.run("bless").exits(1).out()).contains("could not load ./assert.inc");
    assertThat(ws.read("specs/a.out")).isEqualTo("ok\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo 'usage: lang run FILE'", "echo \"unknown command $1\"", "true"})
  void whatAnEmptyProgramGivesTooReplacesNothing(String script) {
    referenceIs(script);
    ws.spec("a.sh", "echo 1");
    ws.spec("b.sh", "echo 2");
    ws.write("specs/a.out", "1\n");
    assertThat(ws.run("bless").exits(1).out()).contains("the same for an empty program");
    assertThat(ws.shell("cat specs/*.out")).isEqualTo("1\n");
  }

  @ParameterizedTest
  @CsvSource({"subject", "reference"})
  void wildcardsThatStillFitStay(String side) {
    ws.expectConfig("[expect]\nwildcards = { '%d' = '\\d+' }\n");
    ws.spec("a.sh", "echo took $$ ms; echo sum 4");
    ws.write("specs/a.out", "took %d ms\nsum 3\n");
    ws.run("bless", "--from", side).exits(0);
    assertThat(ws.read("specs/a.out")).isEqualTo("took %d ms\nsum 4\n");
  }

  @Test
  void aSplitCasesOwnAnswerIsNeverHidden() {
    ws.expectConfig("[split]\ncommand = ['printf', '%s', '{\"stdout\": \"old\"}']\n");
    ws.spec("a.sh", "echo new");
    assertThat(ws.run("bless", "--from", "subject").exits(1).out())
        .contains("its split command says");
    assertThat(ws.shell("ls specs")).isEqualTo("a.sh\n");
  }

  @Test
  void itCanBeRunTwiceUnderATolerance() {
    ws.expectConfig("[compare]\ntrim = true\n");
    ws.spec("a.sh", "echo 1");
    ws.run("bless").exits(0);
    assertThat(ws.run("bless").exits(0).out()).contains("0 sidecars changed");
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A spec is held against its own answer, and a slip in stating that is named. */
class OwnAnswersTest {
  private static final String SECTIONS =
      "[expect.sections]\nat = '^--([A-Z]+)--$'\nparts = { TEST = 'ignore', FILE = 'program', EXPECT = 'stdout' }\n";

  @RegisterExtension final Workspace ws = new Workspace();

  private void splits(String json) {
    ws.expectConfig("[split]\ncommand = ['sh', '{config}/cases.sh']\n");
    ws.write("cases.sh", "cat \"${0%/*}/data/answers.json\"");
    ws.write("data/answers.json", json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "['expected/{spec.stem}.out', 'expected/{spec.stem}_[0-9].out']",
        "'expected/*{spec.stem}*.out'"
      })
  void anotherSpecsSidecarIsNoAlternative(String places) {
    ws.expectConfig("[expect]\nstdout-file = " + places);
    ws.spec("join.sh", "echo 0 rows");
    ws.spec("join_2.sh", "echo 0 rows");
    ws.write("specs/expected/join.out", "3 rows\n");
    ws.write("specs/expected/join_2.out", "0 rows\n");
    assertThat(ws.sweptRow("join.sh")).startsWith("DIFF");
    assertThat(ws.rows()).contains("join_2.sh\tMATCH");
    ws.write("specs/expected/join_3.out", "0 rows\n");
    assertThat(ws.run("show", "join.sh").exits(0).out())
        .contains("its stdout is the answer in expected/join_3.out");
  }

  @Test
  void aPlaceOutsideTheSuiteIsRefused() {
    ws.expectConfig("[expect]\nstdout-file = '../expected/{spec.stem}.out'");
    ws.spec("a.sh", "true");
    ws.write("specs/a.exit", "0");
    ws.run("run").refuses("leaves the suite for a.sh");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--TEST--\n--FILE-\nexit 3\n--EXPECT--",
        "# a preface\n--TEST--\nexit 3\n--EXPECT--",
        "--FILE--\n\n--EXPECT--"
      })
  void anEmptyOrMissingSectionIsNoProgram(String text) {
    ws.expectConfig(SECTIONS);
    ws.spec("a.sh", text);
    ws.spec("b.sh", "--FILE--\necho 1\n--EXPECT--\n1");
    assertThat(ws.sweptRow("a.sh")).isEqualTo("SKIP\tit has no program");
  }

  @Test
  void aSplitCommandsAnswerDependsOnWhatLiesBesideItsScript() {
    splits("{\"stdout\": \"1\\n\"}");
    ws.spec("a.sh", "echo 1");
    ws.allMatch(1);
    ws.write("data/answers.json", "{\"stdout\": \"2\\n\"}");
    ws.run("check").exits(1);
    ws.set("split", "inputs = 'gone'");
    ws.run("check").refuses("split.inputs", "there is no gone");
  }

  @Test
  void anAnswerThatChangedForNoKnownReasonIsNoticed() {
    ws.expectConfig("[split]\ncommand = ['sh', '{config}/tools/cases.sh']\n");
    ws.write("tools/cases.sh", "cat \"${0%/*}/../answer.json\"");
    ws.write("answer.json", "{\"stdout\": \"1\\n\"}");
    List.of("a.sh", "b.sh").forEach(name -> ws.spec(name, "echo 1"));
    ws.allMatch(2);
    ws.write("answer.json", "{\"stdout\": \"2\\n\"}");
    assertThat(ws.run("check").exits(1).out()).contains("2 regressed");
  }

  @Test
  void aNullAllowsAnyStreamAndIsRefusedForAStatus() {
    splits("{\"stdout\": null, \"stderr\": null, \"subjects\": {\"dahs\": {\"exit\": 2}}}");
    ws.spec("a.sh", "echo 1; echo 2 >&2");
    assertThat(ws.run("run").exits(0).err()).contains("no such subjects", "dahs, as in a.sh");
    ws.allMatch(1);
    splits("{\"stdout\": null, \"exit\": null}");
    ws.run("run").refuses("\"exit\" is null");
  }

  @Test
  void aFindingBringsTheReferencesAnswer() {
    ws.expectConfig("");
    ws.spec("a.sh", "echo 1");
    ws.write("specs/a.out", "1\n");
    ws.run("hunt", "--tries", "2", "--generate", "echo '[ $1 = subject ] || echo {seed}'").exits(1);
    ws.shell("cp found/* specs");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .filteredOn(row -> row.startsWith("diff-"))
        .isNotEmpty()
        .allMatch(row -> row.contains("\tDIFF\t"));
  }

  @Test
  void aJudgeThatCrashesGivesNoVerdict() {
    ws.expectConfig(
        "[compare]\njudge = ['sh', '-c', 'echo no module >&2; exit 1', '{got}', '{want}']\n");
    ws.spec("a.sh", "echo 1.0");
    ws.write("specs/a.out", "1\n");
    ws.run("run").refuses("two copies of the wanted text", "no module");
  }

  @ParameterizedTest
  @CsvSource({"65., 64.99999999999, MATCH", "65., 65, DIFF", "100000000001., 100000000002., DIFF"})
  void aFloatMayEndInItsPoint(String got, String want, String verdict) {
    ws.config("[compare]\nnumbers = 1e-9\n");
    ws.spec("a.sh", "echo " + got, want);
    assertThat(ws.sweptRow("a.sh")).startsWith(verdict);
  }

  @Test
  void aCommandThatNamesNoSpecIsRefused() {
    ws.write("specsweep.toml", Workspace.CONFIG.replace("\"{spec}\", ", ""));
    ws.spec("a.sh", "echo 1");
    ws.spec("b.sh", "echo 2");
    ws.run("run").refuses("the same thing for every spec");
  }

  @Test
  void aFailureAfterOtherOutputFailsItsFile() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceFirst("(?s)\\[reference.*", "")
            + "[cases]\npattern = '^(?P<result>ok|failed) (?P<name>.*)'\n");
    ws.spec("a.sh", "echo ok a; printf progress; echo failed b");
    assertThat(ws.sweptRow("a.sh"))
        .startsWith("DIFF\ta failure follows other output: progressfailed b");
  }

  @Test
  void initDoesNotPassOverMoreFilesOfData() {
    List.of("a.toml", "b.toml", "c.toml", "d.multi").forEach(name -> ws.spec(name, "true"));
    ws.run("init", "--suite", "specs", "--subject", "sh", "--reference", "sh").refuses("--include");
  }
}

package dev.specsweep.sweep.command.deep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The subject is sh without two commands, as a young interpreter lacks features. */
@Tag("slow")
class DeepTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aYoungShell() {
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "*.sh" }
        subject.command = ["sh", "{config}/young.sh", "{spec}"]
        reference.command = ["sh", "{spec}"]
        """);
    lacking("basename", "dirname");
    ws.spec("one.sh", "# a test\necho 1\nbasename a/b\necho 2");
    ws.spec("both.sh", "dirname a/b\nf() {\n  echo in\n}\nf\nif true; then\nbasename a/c\nfi");
    ws.spec("both2.sh", "dirname c/d\nbasename c/d");
    ws.spec("fine.sh", "echo 3");
    ws.run("run").exits(0);
  }

  private void lacking(String... commands) {
    ws.write(
        "young.sh",
        Stream.of(commands)
                .map(name -> name + "() { echo 'error: no " + name + "' >&2; exit 1; }\n")
                .collect(joining())
            + ". \"$1\"\n");
  }

  @Test
  void aCauseBehindAnotherIsFoundAndTheRankingIsByWhatAFixUnlocks() {
    String record = ws.record();
    assertThat(ws.run("causes", "--json").json().at("/causes/0/shape").asText())
        .contains("no dirname");
    JsonNode causes = ws.run("causes", "--deep", "--json").exits(0).json().get("causes");
    assertThat(causes)
        .map(
            cause ->
                cause.get("shape").asText()
                    + " "
                    + cause.get("unlocks")
                    + cause.get("blocks").size()
                    + cause.get("files"))
        .containsExactly("exit: error: no basename [\"one.sh\"]31", "exit: error: no dirname []22");
    assertThat(causes.at("/0/example/program").asText()).isEqualTo("basename c/d");
    assertThat(causes.at("/0/together/0/unlocks").asInt()).isEqualTo(3);
    assertThat(
            ws.run("causes", "--deep", "--json", "-j", "1", "--budget", "1ms")
                .exits(0)
                .json()
                .get("causes"))
        .as("nothing runs again")
        .isEqualTo(causes);
    assertThat(ws.run("causes", "--deep").out())
        .contains("blocks: 3 specs, and is the first error of 1", "| basename c/d");
    assertThat(ws.record()).isEqualTo(record);

    lacking("dirname");
    assertThat(ws.run("causes", "--deep").out())
        .contains("    2  DIFF exit: error: no dirname", "outdated for 1 spec")
        .doesNotContain("basename");
  }

  @Test
  void aSurveyGoesOnWhereTheLastOneEnded() {
    ws.run("causes", "--deep", "--budget", "1ms").refuses("--budget");
    ws.run("causes", "--deep", "-k", "one").exits(0);
    assertThat(ws.run("causes", "--deep", "--budget", "1ms").exits(0).out())
        .contains("in 1 failing spec", "2 specs left");
    assertThat(ws.run("causes", "--deep").exits(0).out())
        .contains("in 3 failing specs")
        .doesNotContain("left");
  }

  @Test
  void aPieceThatADroppedOneKeptHarmlessCannotWriteToTheHost() {
    ws.environment.put("VICTIM", ws.victim().toString());
    ws.write("specsweep.toml", ws.read("specsweep.toml") + "env.pass = ['VICTIM']\n");
    ws.spec("harm.sh", "file=$VICTIM\nfile=$TMPDIR/x; basename a/b\necho lost >\"$file\"");
    ws.run("run").exits(0);
    ws.run("causes", "--deep").exits(0);
    assertThat(ws.victim()).hasContent("keep");
  }

  @Test
  void aTestOfAnErrorIsBlockedByTheSubjectsOwnError() {
    ws.spec("error.sh", "basename a/b; echo 'error: meant' >&2; exit 3");
    ws.run("run").exits(0);
    assertThat(ws.run("causes").out())
        .containsSubsequence("no basename", "1  DIFF the reference fails too", "error.sh");
    assertThat(ws.run("causes", "--deep", "--json").json().at("/causes/0/unlocks"))
        .map(JsonNode::asText)
        .containsExactly("error.sh", "one.sh");
  }

  @Test
  void withoutAReferenceOnlyCasesCanBeThePieces() {
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.sh', want = 'pass' }\nsubject.command = ['sh', '{spec}']\n");
    ws.run("causes", "--deep").refuses("without a reference");
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.t' }\ncases.protocol = 'tap'\nsubject.command = ['sh', '{spec}']\n");
    String fails = "echo not ok %d - t%<d; echo '# error: no %s'\n";
    ws.spec("a.t", "echo 1..2\n" + fails.formatted(1, "zip") + fails.formatted(2, "zip"));
    ws.spec("b.t", "echo 1..2\n" + fails.formatted(1, "zip") + fails.formatted(2, "sum"));
    ws.run("run").exits(0);
    Reply reply = ws.run("causes", "--deep", "--json").exits(0);
    assertThat(
            reply.json().at("/causes/0/unlocks").toString() + reply.json().at("/causes/0/blocks"))
        .isEqualTo("[\"a.t\"][\"a.t\",\"b.t\"]");
    assertThat(reply.err()).contains("no case is cut");
  }

  @Test
  void aCauseSelectsSpecsAndCheckSaysWhatBlocksTheRest() {
    assertThat(ws.run("run", "--list", "--cause", "NO DIRNAME").out())
        .isEqualTo("both.sh\nboth2.sh\n");
    assertThat(ws.run("show", "--cause", "no dirname").exits(1).out()).startsWith("both.sh");
    assertThat(ws.run("reduce", "--cause", "no basename", "--repeat", "2").exits(0).out())
        .startsWith("basename");
    assertThat(ws.run("causes", "-k", "both2").out()).contains("1 cause for 1 row");
    assertThat(ws.run("run", "--list", "--cause", "no basename").out()).isEqualTo("one.sh\n");
    ws.run("causes", "--deep").exits(0);
    assertThat(ws.run("run", "--list", "--cause", "no basename").out())
        .as("what lies behind a first error")
        .hasLineCount(3);
    ws.run("check", "--cause", "absent").refuses("--cause");
    ws.run("causes", "--cause", "absent").refuses("--cause");
    ws.spec("both2.sh", "dirname c/d");
    lacking("basename");
    assertThat(ws.run("check", "--cause", "no dirname").exits(1).out())
        .contains(
            "Of 2 specs with this cause, 1 passes now. The rest are blocked by:\n    1  DIFF exit: error: no basename");
  }

  @Test
  void theSpecsOfACauseAreListedWithTheLineThatAnErrorOnStdoutNames() {
    ws.write("young.sh", "echo \"  File \\\"$1\\\", line 3\"; echo 'SyntaxError: no'; exit 1");
    ws.run("run").exits(0);
    assertThat(ws.run("causes", "--cause", "SyntaxError").out())
        .containsSubsequence("both.sh", "| 3: echo in", "one.sh", "| 3: basename a/b");
  }

  @Test
  void aBranchsGainIsShown() {
    Needs.programs("git");
    ws.shell(
        "git init -q; git add .; git -c user.name=test -c user.email=test@example.invalid commit -qm one");
    lacking("dirname");
    ws.run("run").exits(0);
    assertThat(ws.run("check", "--against", "HEAD").exits(0).out())
        .contains("Since HEAD: 1 fixed; 25% to 50% of the specs match.");
  }
}

package dev.specsweep.sweep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that hold many specs. */
@Tag("slow")
class SplitCasesTest {
  private static final String AT = "[split]\nat = '^#### (.*)'\n";
  private static final String COMMAND =
      "[split]\ncommand = ['sh', '{config}/cases.sh', '{spec}']\n";

  @RegisterExtension final Workspace ws = new Workspace();

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void eachCaseRunsAloneInItsFilesPlace(String isolation) {
    ws.config(isolation, AT + "[[override]]\nmatch = 'd/a.sh::ha*'\nskip = 'hangs'\n");
    ws.write("specs/d/lib", "x=loaded\n");
    ws.spec(
        "d/a.sh",
        ". ${0%/*}/lib\n#### one\necho $x $0; ls; touch new\n#### one\nkill -SEGV $$\n#### \necho $x$1\n#### hangs\nsleep 99");
    ws.spec("empty.sh", "echo");
    assertThat(ws.run("run", "-j", "4").exits(0).err())
        .contains("have no case, so nothing in them runs:\n  empty.sh");
    assertThat(ws.rows())
        .containsExactly(
            "d/a.sh::3\tDIFF\tstdout, 1 line: got \"loadedsubject\", want \"loadedreference\"\tstdout 1",
            "d/a.sh::hangs\tSKIP\thangs",
            "d/a.sh::one\tMATCH",
            "d/a.sh::one (2)\tSKIP\treference SIGSEGV",
            "empty.sh\tSKIP\tit has no case");
    JsonNode shown = ws.run("show", "d/a.sh::3", "--json").exits(1).json();
    assertThat(shown.get("line").asInt()).isEqualTo(6);
    assertThat(ws.shell(shown.at("/subject/command").asText())).isEqualTo("loadedsubject\n");
    assertThat(ws.run("reduce", "d/a.sh::3").exits(0).out()).contains("lib").doesNotContain("one");
    ws.run("show", "d/a.sh").refuses("selects 4 specs");
    assertThat(ws.run("run", "--list", "d/*.sh::one*").exits(0).out())
        .isEqualTo("d/a.sh::one\nd/a.sh::one (2)\n");
  }

  @Test
  void casesSpreadOverShardsAndAreBlessedOneByOne() {
    ws.config(AT);
    ws.spec(
        "a.sh",
        IntStream.range(0, 20)
            .mapToObj(i -> "#### Case/" + i + "\necho " + i)
            .collect(joining("\n")));
    ws.allMatch(20);
    String record = ws.record();
    for (int shard = 1; shard <= 2; shard++) {
      assertThat(
              ws.run("run", "--shard", shard + "/2", "--out", "s" + shard, "--json")
                  .exits(0)
                  .json()
                  .at("/cases/total")
                  .asInt())
          .isBetween(1, 19);
    }
    ws.run("merge", "s1", "s2").exits(0);
    assertThat(ws.record()).isEqualTo(record);
    ws.run("bless").exits(0);
    ws.set("suite", "format = 'expect'");
    assertThat(ws.run("run").exits(0).out()).contains("20 MATCH").doesNotContain("Warning");
    ws.write("specs/a.sh", ws.read("specs/a.sh").replace("echo 7", "echo seven"));
    assertThat(ws.run("check", "--format", "github").exits(1).out())
        .contains("::error file=specs/a.sh,line=15,title=a.sh%3A%3ACase/7");
  }

  @Test
  void aFailedCommentIsGivenAtItsLineInTheFile() {
    ws.config(AT + "[[expect.comment]]\npattern = '# is (.*)'\nstdout = '$1'\n");
    ws.set("suite", "format = 'expect'");
    ws.spec("a.sh", "x=1\n#### a\necho $x # is 1\n#### b\necho $x # is 2");
    ws.run("show", "a.sh::a").exits(0);
    assertThat(ws.run("show", "a.sh::b").exits(1).out()).contains("a.sh:5: echo $x # is 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aCommandsCasesBringAllThatTheyNeed(String isolation) {
    ws.config(isolation, COMMAND);
    ws.set("suite", "format = 'expect'");
    ws.spec("a.sh", "shift; cat - new/f 2>&-; echo \"$V\" \"$@\"");
    ws.write(
        "cases.sh",
        "echo >> "
            + ws.outside()
            + "/splits; cat <<'END'\n"
            + """
    {"name": "all", "stdin": "in\\n", "args": ["a b", "{tmp}"], "env": {"V": "v"}, "files": {"new/f": "f\\n"}, "stdout": "in\\nf\\nv a b {tmp}\\n", "tags": ["t"]}
    [{"name": "clean", "stdout": "\\n"}, {"name": 7, "text": "exit 3", "exit": 3}]
    {"text": "true", "want": "reject"} {"name": "later", "skip": "not yet", "text": null}
    END
    """);
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "a.sh::4\tDIFF\taccepted, where it must be rejected\texit",
            "a.sh::7\tMATCH",
            "a.sh::all\tMATCH",
            "a.sh::clean\tMATCH",
            "a.sh::later\tSKIP\tnot yet");
    ws.run("check").exits(0);
    assertThat(ws.outside().resolve("splits")).hasSize(2);
    for (String edit : List.of("echo '#' >> specs/a.sh", "echo >> cases.sh", "touch specs/data")) {
      ws.shell(edit);
      ws.run("check").exits(0);
    }
    assertThat(ws.outside().resolve("splits")).hasSize(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      value = {
        "echo broken >&2; exit 4 ~ the command failed (exit 4)",
        "echo '{}'; echo '{\"name\": }' ~ line 2 of its output is not JSON",
        "echo '{\"stdot\": \"\"}' ~ did you mean \"stdout\"",
        "echo '{\"files\": {\"a/../../x\": \"\"}}' ~ leaves the tree",
        "echo '{\"files\": {\"/x\": \"\"}}' ~ leaves the tree",
        "echo '{\"files\": {\"link/x\": \"\"}}' ~ through a link",
        "echo '{\"exit\": 256}' ~ from 0 to 255",
        "echo '{\"want\": \"reject:cc\"}' ~ no step \"cc\"",
        "echo 1 ~ not an object",
        "echo '{\"want\": \"pass\", \"exit\": 0}' ~ would be ignored"
      })
  void aBadAnswerIsRefusedWithItsFile(String script, String message) {
    ws.config(COMMAND);
    ws.spec("a.sh", "");
    ws.shell("ln -s /dev specs/link");
    ws.write("cases.sh", script);
    ws.run("run").refuses("specsweep.toml:9: split.command: for a.sh", message);
  }

  @Test
  void anErrorIsGivenAtItsLineInTheFile() {
    ws.config(AT);
    ws.spec("a.sh", "x=1\n#### a\necho\n#### b\n[ $1 = reference ] || nope");
    ws.run("run").exits(0);
    assertThat(ws.rows().get(1)).contains("not found (line 5)");
  }

  @Test
  void theCommandRunsOnNoMoreWorkersThanWereAskedFor() {
    ws.write(
        "split.sh",
        "mkdir $1/lock || exit; sleep 0.2; rmdir $1/lock; echo '{\"name\": \"a\", \"text\": \"echo\"}'\n");
    ws.config(
        "[sandbox]\nwritable = ['"
            + ws.outside()
            + "']\n[split]\ncommand = ['sh', '{config}/split.sh', '"
            + ws.outside()
            + "', '{spec}']\n");
    ws.spec("a.sh", "1");
    ws.spec("b.sh", "2");
    ws.allMatch(2, "-j1");
  }

  @Test
  void oneSpecSplitsOnlyItsFileAndCanBeAccepted() {
    ws.config(COMMAND);
    ws.write(
        "cases.sh",
        "case $1 in *bad.sh) exit 1 ;; esac; echo '[{\"name\": \"c\", \"text\": \"echo $1\"}]'");
    ws.spec("a.sh", "");
    ws.spec("b.sh", "");
    ws.run("run").exits(0);
    ws.spec("bad.sh", "");
    ws.run("check", "a.sh::c").exits(0);
    ws.run("show", "b.sh").exits(1);
    ws.run("check").refuses("bad.sh");
    ws.shell("rm specs/bad.sh; sed -i.old 's/echo $1/echo 1/' cases.sh");
    ws.run("check", "a.sh", "b.sh").exits(1);
    ws.run("accept").exits(0);
    assertThat(ws.rows()).containsExactly("a.sh::c\tMATCH", "b.sh::c\tMATCH");
  }
}

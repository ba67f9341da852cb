package dev.specsweep.sweep.testbed.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.specsweep.record.json.JsonReader;
import dev.specsweep.sweep.Launched;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SuiteInPlaceTest {
  private static final String ASK =
      "touch OUTSIDE/ask; until [ -e OUTSIDE/done ]; do sleep 0.02; done; ";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aLargeSuite() throws IOException {
    assumeTrue(Files.getFileStore(ws.root()).type().equals("ext4"), "needs a temp folder on ext4");
    ws.config("private", "");
    ws.shell("mkdir -p specs/many; cd specs; echo old > data; cd many; touch $(seq 600)");
  }

  private boolean wasCopied() {
    return ws.shell("ls .specsweep").contains("tree-");
  }

  private String seenBy(String spec) {
    return ws.run("show", spec, "--json").exits(0).json().at("/subject/stdout").asText();
  }

  private String digest() {
    return JsonReader.tree(ws.read(".specsweep/runs/latest/sweep.json"))
        .orElseThrow()
        .at("/fingerprint/suite")
        .asText();
  }

  /**
   * Starts a script that runs a command once a spec has asked for it, and then lets the spec go on.
   */
  private Launched whenAsked(String command) {
    return ws.start(
        "until [ -e $OUTSIDE/ask ]; do sleep 0.02; done; " + command + "; touch $OUTSIDE/done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1"})
  void itLooksToRunsAsItsCopyDoes(String oldKernel) {
    if (!oldKernel.isEmpty()) {
      ws.environment.put("SPECSWEEP_OLD_KERNEL", oldKernel);
    }
    ws.shell(
        "cd specs; mkdir .git closed; echo x > closed/é; chmod 555 closed; ln -s ../data many/link; touch -h -d 2002-02-02 many/link; mkfifo pipe");
    ws.spec(
        "a.sh",
        "find . -mindepth 1 -printf '%p %y %m %U %l\\n'; find . ! -type d -printf '%s %n %Ts\\n'; ls -f . ..; cat many/link; stat -c '%a %u' .");
    ws.allMatch(1);
    String inPlace = seenBy("a.sh");
    String digest = digest();
    assertThat(wasCopied()).isFalse();
    assertThat(inPlace).contains("./closed/é f", "old\n").doesNotContain(".git", "pipe");

    ws.shell("ln specs/data second-name");
    ws.allMatch(1);
    assertThat(wasCopied()).isTrue();
    assertThat(seenBy("a.sh")).isEqualTo(inPlace);
    assertThat(digest()).isNotEmpty().isEqualTo(digest);
  }

  @Test
  void neitherARunNorTheVersionCommandWritesToIt() {
    ws.set("reference", "version = ['sh', '-c', 'echo version > data; echo 1']");
    ws.spec("a.sh", "cat data; echo run > data; rm -r many; touch new; chmod 700 .", "old");
    ws.spec("b.sh", "ls many | wc -l", "600");
    String state = "find specs -printf '%p %m %s %C@\\n'";
    String before = ws.shell(state);
    ws.allMatch(2, "-j", "1");
    assertThat(wasCopied()).isFalse();
    assertThat(ws.shell(state)).isEqualTo(before);
  }

  @Test
  void theRecordAndTheStateStayHiddenInASuiteThatHoldsThem() {
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("\"specs\"", "\".\""));
    ws.spec("a.sh", "ls -A | xargs", "specs specsweep.toml");
    ws.allMatch(1);
    assertThat(ws.run("check").exits(0).err()).isEmpty();
    assertThat(wasCopied()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo new > specs/data",
        "echo new > t; mv t specs/data",
        "ln specs/data l; echo new > l; rm l",
        "cp -a specs s; echo new > s/data; mv specs before; mv s specs"
      })
  void anEditInMidSweepGivesNoMixedRecord(String edit) {
    ws.spec("a.sh", "cat data", "new");
    ws.spec("b.sh", ASK + "cat data", "new");
    ws.spec("c.sh", "cat data", "new");
    Launched editor = whenAsked(edit);
    Reply reply = ws.run("run", "-j", "1").exits(0);
    editor.finish().exits(0);
    assertThat(reply.err()).containsOnlyOnce("changed while the suite was being read");
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH", "b.sh\tMATCH", "c.sh\tMATCH");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo new > specs/data; echo old > specs/data",
        "ln specs/data l; echo old > l; rm l; sleep 1"
      })
  void showStartsAgainToo(String edit) {
    ws.spec("b.sh", ASK + "cat data", "old");
    Launched editor = whenAsked(edit);
    assertThat(ws.run("show", "b.sh").exits(0).err()).contains("data changed while the suite");
    editor.finish().exits(0);
  }

  @Test
  void theCopyWaitsForALongEditToEndButNotForALog() {
    ws.spec("a.sh", "cat many/* | uniq -c | xargs", "600 new");
    ws.shell("git init -q");
    ws.start("for i in $(seq 3000); do echo $i >> specs/log; sleep 0.02; done");
    // The lock bridges any pause that a busy machine puts into the loop.
    Launched editor =
        ws.start(
            """
    touch .git/index.lock $OUTSIDE/begun
    for i in $(seq 600); do echo new > specs/many/$i; [ $((i % 2)) != 0 ] || sleep 0.005; done
    rm .git/index.lock
    """);
    ws.awaitMark("begun");
    ws.allMatch(1);
    editor.finish().exits(0);
  }

  @Test
  void anEditThatKeepsSizeAndTimeChangesTheDigest() {
    ws.spec("a.sh", "cat data");
    ws.allMatch(1);
    String before = digest();
    ws.shell("cp -p specs/data time; echo new > specs/data; touch -r time specs/data");
    ws.allMatch(1);
    assertThat(wasCopied()).isFalse();
    assertThat(digest()).isNotEqualTo(before);
  }

  @Test
  void aFirstSweepOfAFewSpecsReadsNoOtherFileAndStillNoticesAnEdit() {
    ws.spec("a.sh", "cat data");
    ws.allMatch(1);
    ws.spec("b.sh", "cat data");
    String settle = "sleep 2.1";
    ws.shell("rm -r .specsweep; " + settle);
    ws.run("check").exits(1);
    assertThat(ws.shell("ls .specsweep")).doesNotContain("checksums", "tree-");
    ws.shell("cp -p specs/data time; echo new > specs/data; touch -r time specs/data");
    ws.run("accept").refuses("the suite changed");
    ws.shell(settle);
    ws.run("check").exits(1);
    ws.run("accept").exits(0);
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH", "b.sh\tMATCH");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ln -s ../specsweep.toml specs/out",
        "ln -s $PWD/specs/data specs/absolute",
        "chmod u+s specs/data",
        "mkdir specs/many/.git",
        "mkfifo specs/many/pipe",
        "printf '[[override]]\\nmatch = \"a.sh\"\\nisolation = \"shared\"\\n' >> specsweep.toml"
      })
  void aSuiteThatWouldLookOtherwiseIsCopied(String change) {
    ws.spec("a.sh", "ls -A many | wc -l", "600");
    ws.shell(change);
    ws.allMatch(1);
    assertThat(wasCopied()).isTrue();
  }
}

package dev.specsweep.sweep.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs see a copy of the suite as it was at one moment. */
@Tag("slow")
class SuiteTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aLargeSuite() {
    ws.config("");
    ws.shell("mkdir -p specs/many; cd specs; echo old > data; cd many; touch $(seq 600)");
  }

  /** The split command runs between the listing and the copy, so it can make an edit just then. */
  private void whileItIsRead(String edit) {
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml") + "[split]\ncommand = ['sh', '{config}/split.sh']\n");
    ws.write(
        "split.sh",
        "cd " + ws.outside() + "; touch ask; until [ -e done ]; do sleep 0.01; done; echo {}\n");
    ws.start(
        "until [ -e $OUTSIDE/ask ]; do sleep 0.01; done; "
            + edit.replace("GO_ON", "touch $OUTSIDE/done"));
  }

  @Test
  void neitherARunNorTheVersionCommandWritesToIt() {
    ws.set("reference", "version = ['sh', '-c', 'touch version; echo 1']");
    ws.spec("a.sh", "cat data; echo run > data; rm -r many; touch new; chmod 700 .", "old");
    ws.spec("b.sh", "ls many | wc -l", "600");
    String state = "find specs -printf '%p %m %s %C@\\n'";
    String before = ws.shell(state);
    ws.allMatch(2, "-j", "1");
    assertThat(ws.shell(state)).isEqualTo(before);
  }

  @Test
  void theRecordAndTheStateStayHiddenInASuiteThatHoldsThem() {
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("\"specs\"", "\".\""));
    ws.spec("a.sh", "ls -A | xargs", "specs specsweep.toml");
    ws.allMatch(1);
    assertThat(ws.run("check").exits(0).err()).isEmpty();
  }

  @Test
  void anEditOnceTheCopyIsMadeReachesNoRun() {
    ws.spec(
        "a.sh",
        "touch OUTSIDE/ask; until [ -e OUTSIDE/done ]; do sleep 0.01; done; cat data",
        "old");
    ws.spec("b.sh", "cat data", "old");
    ws.start(
        "until [ -e $OUTSIDE/ask ]; do sleep 0.01; done; echo new > specs/data; touch $OUTSIDE/done");
    ws.allMatch(2, "-j", "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo new > specs/added", "rm specs/many/7; echo new > specs/added"})
  void anEditBeforeThatStartsTheCopyAgain(String edit) {
    ws.spec("a.sh", "cat added", "new");
    whileItIsRead(edit + "; GO_ON");
    assertThat(ws.run("run").exits(0).err()).containsOnlyOnce("changed while the suite");
    assertThat(ws.rows()).containsExactly("a.sh::1\tMATCH");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git init -q; lock=.git/index.lock",
        "mkdir $OUTSIDE/git; echo gitdir: $OUTSIDE/git > .git; lock=$OUTSIDE/git/index.lock"
      })
  void theCopyWaitsForGitsLockButNotForALog(String checkout) {
    Needs.programs("git");
    ws.spec("a.sh", "cat data many/1 | xargs", "new new");
    ws.start("for i in $(seq 3000); do echo $i >> specs/log; sleep 0.02; done");
    // The pause is longer than the quiet that would end an edit.
    whileItIsRead(
        checkout
            + "; touch $lock; echo new > specs/data; GO_ON; sleep 1.5; echo new > specs/many/1; rm $lock");
    ws.allMatch(1);
  }

  @Test
  void anEditThatKeepsSizeAndTimeIsSeen() {
    ws.spec("a.sh", "cat data");
    ws.allMatch(1);
    ws.run("check").exits(0);
    ws.shell("cp -p specs/data time; echo new > specs/data; touch -r time specs/data");
    ws.run("accept").refuses("the suite changed");
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HeaderChangeTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void suite() {
    ws.config("");
    for (String name : new String[] {"a.sh", "b c.sh", "d.sh"}) {
      ws.spec(name, "echo ${WORD:-no}", "no");
    }
  }

  private static String override(String match, String keys) {
    return "[[override]]\nmatch = '" + match + "'\n" + keys + "\n";
  }

  private void record(String config) {
    ws.config(config);
    ws.run("run").exits(0);
  }

  private void isAsAWholeRunWritesIt() {
    String record = ws.record();
    ws.run("run").exits(0);
    assertThat(record).isEqualTo(ws.record());
  }

  @Test
  void aChangedBoundNeedsOnlyTheSpecsThatItCoversOrCovered() {
    String kept = override("d.sh", "cpu = 9");
    record(override("b c.sh", "cpu = 5") + kept);
    ws.config(override("a.sh", "cpu = 5") + kept);
    ws.run("run", "a.sh").refuses("1 more spec; also run b c.sh\n");
    ws.run("run", "b c.sh").refuses("also run a.sh\n");
    ws.run("run", "a.sh", "b c.sh").exits(0);
    isAsAWholeRunWritesIt();
    ws.config(kept + override("a.sh", "cpu = 5"));
    ws.run("run", "b c.sh").refuses("also run a.sh, d.sh\n");
  }

  @Test
  void aLineThatIsClippedOrMaskedDoesNotTellWhatItCovered() {
    for (String match : new String[] {"x".repeat(240), "0x12345678"}) {
      record("[[override]]\nmatch = ['" + match + "', 'd.sh']\ncpu = 5\n");
      ws.config("");
      ws.run("run", "d.sh").refuses("sweep the whole suite");
    }
  }

  @Test
  void soDoesAnyOtherChangeOfAnOverride() {
    String kept = override("d.sh", "args = ['x']");
    String changed = kept + override("a.sh", "want = 'reject'");
    record(kept);
    ws.config(changed + "[env]\nset = { WORD = 'yes' }\n");
    ws.run("run", "a.sh").refuses("sweep the whole suite", "env.set.WORD", "want=reject");
    ws.config(changed);
    ws.run("run", "d.sh").refuses("also run a.sh\n", "want=reject");
    ws.run("run", "a.sh").exits(0);
    assertThat(ws.rows()).anyMatch(row -> row.startsWith("a.sh\tDIFF"));
    isAsAWholeRunWritesIt();
  }

  @Test
  void aSplitCaseThatAnOverrideCoversMustRun() {
    String split = "[split]\nat = '^# case (.*)'\n";
    ws.spec("a.sh", "# case one\necho 1\n# case two\necho 2");
    record(split);
    ws.config(split + override("a.sh::two", "cpu = 5"));
    ws.run("run", "d.sh").refuses("also run a.sh::two\n");
    ws.run("run", "a.sh::one").refuses("also run a.sh::two\n");
    ws.run("run", "a.sh::two").exits(0);
  }

  @Test
  void messagesNameTheKeysAndNoValue() {
    record("[env]\nset = { WORD = 'no', TOKEN = 'first-secret' }\n");
    ws.config("[env]\nset = { WORD = 'no', TOKEN = 'other-secret' }\n[limits]\ncpu = 5\n");
    for (Reply reply :
        new Reply[] {ws.run("check"), ws.run("check", "--preview"), ws.run("run", "a.sh")}) {
      assertThat(reply.exits(2).err())
          .contains("# env.set.TOKEN", "cpu=5s")
          .doesNotContain("secret", "WORD");
    }
  }

  @Test
  void neitherASpellingNorADefaultReachesTheHeader() {
    record(override("a.sh", "compare.streams = ['stdout', 'stderr']"));
    ws.config(
        override("a.sh", "compare.streams = ['stderr', 'stdout']") + "[compare]\ntrim = false\n");
    ws.run("check").exits(0);
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("trim = false", "trim = true"));
    ws.run("check").refuses("# compare.trim: true");
  }

  @Test
  void onlyAWholePreviewIsAcceptedWithItsHeader() {
    record("");
    String before = ws.record();
    ws.config("[env]\nset = { WORD = 'yes' }\n");
    ws.shell("rm specs/d.sh");
    ws.run("check", "--preview", "a.sh").exits(1);
    ws.run("accept").refuses("part of the suite");
    ws.run("check", "--preview", "--cpu", "5s").exits(1);
    ws.run("accept").refuses("--cpu");
    ws.run("check", "--preview", "--fail-fast").exits(1);
    ws.run("accept").exits(2);
    ws.run("check", "--preview").exits(1);
    ws.run("accept", "a.sh").refuses("without selecting");
    assertThat(ws.record()).isEqualTo(before);
    ws.run("accept").exits(0);
    assertThat(ws.record()).isNotEqualTo(before);
    isAsAWholeRunWritesIt();
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project whose record has format 1, and its way to format 2. */
class UpgradeTest {
  private static final String OLD_ROW = "a.sh\tDIFF\tstdout, 1 line: got \"\", want \"8\"";
  private static final String NEW_ROW = "a.sh\tDIFF\texit, got 2, want 0: no\tstdout 1; exit";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aRecordOfFormatOne() {
    ws.config("[record]\nformat = 1\n");
    ws.spec("a.sh", "echo no >&2; exit 2", "8");
    ws.spec("b.sh", "echo");
    assertThat(ws.run("run").exits(0).err()).doesNotContain("--upgrade");
    ws.run("run", "--upgrade").refuses("record.format");
    ws.config("");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "check",
        "verify",
        "show a.sh",
        "causes",
        "gate record",
        "report --status",
        "diff record"
      })
  void eachCommandKeepsItAndSaysOnceHowToMoveOn(String command) {
    Reply reply = ws.run(command.split(" ", -1));
    reply.exits(command.startsWith("show") ? 1 : 0);
    assertThat(reply.err().lines().filter(line -> line.contains("run --upgrade"))).hasSize(1);
    assertThat(reply.out()).doesNotContain("exit, got");
    assertThat(ws.rows()).contains(OLD_ROW);
  }

  @Test
  void anUpgradeMovesNoVerdictAndStays() {
    ws.shell("cp -R record old");
    ws.run("run", "--upgrade", "a.sh").refuses("sweep the whole suite");
    Reply upgrade = ws.run("run", "--upgrade").exits(0);
    assertThat(upgrade.out()).contains("was: format 1; now: format 2", "no row moved");
    assertThat(upgrade.err() + ws.run("run").exits(0).err()).doesNotContain("--upgrade");
    assertThat(ws.rows()).contains(NEW_ROW);
    ws.run("gate", "--selftest").exits(0);
    assertThat(ws.run("diff", "old", "record").exits(0).err()).contains("only their verdicts");
    ws.run("merge-record", "old/verdicts.tsv", "old/verdicts.tsv", "record/verdicts.tsv").exits(0);
    assertThat(ws.read("old/verdicts.tsv")).isEqualTo(ws.record());
  }

  @Test
  void shardsUpgradeTogetherAndNeverGoBack() {
    for (String shard : List.of("1", "2")) {
      ws.run("run", "--shard", shard + "/2", "--out", "old/" + shard).exits(0);
      ws.run("run", "--upgrade", "--shard", shard + "/2", "--out", "new/" + shard).exits(0);
    }
    ws.run("merge", "old/1", "new/2").refuses("differ in the record's format");
    ws.run("merge", "new/1", "new/2").exits(0);
    ws.run("merge", "old/1", "old/2").refuses("older format");
    assertThat(ws.rows()).contains(NEW_ROW);
  }

  @Test
  void anInterruptedUpgradeIsResumedAsOne() {
    String old = ws.record();
    ws.run("run", "--upgrade").exits(0);
    ws.write("record/verdicts.tsv", old);
    ws.shell("rm .specsweep/runs/latest/summary.json");
    assertThat(ws.run("run", "--resume").exits(0).out()).contains("2 resumed");
    assertThat(ws.rows()).contains(NEW_ROW);
  }
}

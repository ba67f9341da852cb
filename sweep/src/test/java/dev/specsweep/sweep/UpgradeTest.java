package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project whose record has format 1, and its way to the newest. */
class UpgradeTest {
  private static final String OLD_ROW = "a.sh\tDIFF\tstdout, 1 line: got \"\", want \"8\"";
  private static final String NEW_ROW =
      "a.sh\tDIFF\texit, got 2, want 0: no\tstdout 1; stderr 0+1; exit";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aRecordOfFormatOne() {
    ws.config("[record]\nstatus = false\n");
    ws.spec("a.sh", "echo no >&2; exit 2", "8");
    ws.spec("b.sh", "echo");
    ws.write(
        "record/verdicts.tsv",
        "# specsweep record 1\n# limits: cpu=25s wall-ratio=24 memory=6GiB output=16MiB scratch=1GiB\n# rules: e3b0c442\n"
            + OLD_ROW
            + "\nb.sh\tMATCH\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"causes", "gate record", "report --html r.html", "diff record", "matrix"})
  void itStillOpens(String command) {
    ws.run(command.split(" ", -1)).exits(0);
    assertThat(ws.rows()).contains(OLD_ROW);
  }

  @Test
  void onlyAWholeRunMigratesIt() {
    ws.shell("cp -R record old");
    ws.run("check").refuses("format 1", "specsweep run");
    ws.run("run", "b.sh").refuses("sweep the whole suite");
    assertThat(ws.run("run").exits(0).out()).contains("was: format 1", "no row moved");
    assertThat(ws.rows()).contains(NEW_ROW);
    ws.run("check").exits(0);
    assertThat(ws.run("diff", "old", "record").exits(0).err()).contains("only their verdicts");
    ws.run("merge-record", "old/verdicts.tsv", "old/verdicts.tsv", "record/verdicts.tsv").exits(0);
    assertThat(ws.read("old/verdicts.tsv")).isEqualTo(ws.record());
  }

  @Test
  void aPlatformsFileGoesAlongUnlessOnlyThatPlatformKnowsItsPlaces() {
    ws.write(
        "record/verdicts.slow.tsv", "# specsweep record 1\n# platform: slow\nb.sh\tSLOW\tcpu\n");
    String differs = "# specsweep record 1\n# platform: odd\nb.sh\tDIFF\tno\n";
    ws.write("record/verdicts.odd.tsv", differs);
    ws.run("run").exits(0);
    assertThat(ws.read("record/verdicts.slow.tsv"))
        .startsWith(ws.record().lines().findFirst().orElseThrow())
        .endsWith("b.sh\tSLOW\tcpu\n");
    assertThat(ws.read("record/verdicts.odd.tsv")).isEqualTo(differs);
    ws.run("check", "--platform", "odd").refuses("format 1", "specsweep run");
    ws.run("run", "--platform", "odd").exits(0);
    ws.run("check", "--platform", "odd").exits(0);
  }
}

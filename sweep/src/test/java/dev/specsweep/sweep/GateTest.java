package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GateTest {
  private static final String DOUBLED = "# One\n## Same\n# Two\n## Same\n";

  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void withNothingToCheckOrAnUnreadableFileAGateFailsClosed() {
    ws.run("gate", "docs").refuses("no Markdown file");
    ws.run("gate", "record").refuses("nothing to check");
    ws.write("README.md", "# Fine\n");
    ws.run("gate").refuses("nothing to check");
    ws.run("gate", "docs", "README.md", "missing.md").refuses("missing.md");
    ws.run("gate", "record", "missing").refuses("missing");
    ws.run("gate", "README.md").refuses("use one of docs, record");
    ws.run("gate", "docs").exits(0);
  }

  @Test
  void inGitTheDefaultIsWhatItTracksAndOutsideEveryDocument() {
    Needs.programs("git");
    ws.write("README.md", "# Fine\n");
    ws.write("docs/né w.md", DOUBLED);
    assertThat(ws.run("gate", "docs").exits(1).out()).contains("docs/né w.md:4:", "docs/né w.md:2");
    ws.shell("git init -q; git add README.md");
    ws.run("gate", "docs").exits(0);
    ws.shell("git add docs");
    assertThat(
            ws.run("gate", "docs", "--json")
                .exits(1)
                .json()
                .at("/gates/0/findings/0/rule")
                .asText())
        .isEqualTo("duplicate");
  }

  @Test
  void theScopeComesFromTheFlagThenTheConfigThenTheName() {
    List.of("CHANGELOG.md", "api/a.md", "vendor/b.md").forEach(name -> ws.write(name, DOUBLED));
    ws.write("specsweep.toml", "[gate.docs]\nexclude = 'vendor'\nsiblings = 'api/*'\n");
    ws.run("gate", "docs").exits(0);
    ws.run("gate", "docs", "--scope", "document").exits(1);
    ws.run("gate", "docs", "vendor/b.md").exits(1);
    ws.run("gate", "docs", "vendor/b.md", "--scope", "siblings").exits(0);
    ws.write(
        "specsweep.toml", "[gate.docs]\nexclude = ['vendor', 'api']\ndocument = 'CHANGELOG.md'\n");
    ws.run("gate", "docs").exits(1);
  }

  @Test
  void whateverASpecPrintsItsRecordPassesTheGate() {
    ws.config("[gate.record]\ndeny = 'corp\\d+'\n");
    List<String> leaks =
        List.of(
            "env | tr '\\n' ' '",
            "echo " + ws.root() + "/x /home/u/x 'C:/Users/u'",
            "echo ghp_" + "a1".repeat(18),
            "echo corp12",
            "seq 1000 | tr -d '\\n'",
            "printf '/\\0t\\0m\\0p\\0/\\0x'");
    for (int i = 0; i < leaks.size(); i++) {
      ws.spec("tmp/out" + i + ".sh", leaks.get(i), "x");
      ws.spec("core/home/crash" + i + ".sh", "{ " + leaks.get(i) + "; } >&2; kill -ABRT $$", "x");
    }
    ws.run("run").exits(0);
    assertThat(ws.run("gate").exits(0).out())
        .contains("gate docs: passed", "gate record: passed, 2 files");
    ws.write("record/notes.txt", "corp12\n");
    assertThat(ws.run("gate", "record").exits(1).out())
        .contains("record/notes.txt:1:")
        .doesNotContain("corp12");
  }

  @Test
  void theSelftestFiresEachGateAndFailsWhenOneIsSwitchedOff() {
    ws.config("");
    ws.spec("a.sh", "echo");
    ws.allMatch(1);
    assertThat(
            ws.run("gate", "--selftest")
                .exits(0)
                .out()
                .lines()
                .filter(line -> line.startsWith("fired")))
        .hasSize(10);
    ws.run("gate").exits(0);
    ws.config("[gate.record]\nallow = '.+'\n");
    assertThat(ws.run("gate", "--selftest").exits(1).out())
        .contains("MISSED  gate record on a token");
  }

  @Test
  void annotationsNameTheFileAndNoTitleBecomesACommand() {
    ws.write("::a,b.md", "# %0A::error::x ##[error]y\n".repeat(2));
    List<String> lines =
        ws.run("gate", "docs", "--format", "github").exits(1).out().lines().toList();
    assertThat(lines)
        .filteredOn(line -> line.strip().startsWith("::"))
        .singleElement()
        .asString()
        .startsWith("::error file=%3A%3Aa%2Cb.md,line=2,title=gate docs::the section \"%250A");
    assertThat(lines).noneMatch(line -> line.contains("##["));
  }
}

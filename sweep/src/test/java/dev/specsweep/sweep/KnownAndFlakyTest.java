package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class KnownAndFlakyTest {
  private static final String COUNTS =
      "echo >> OUTSIDE/count; [ $(($(wc -l < OUTSIDE/count) % 2)) = 0 ]";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void oneGoodSpec() {
    ws.spec("fine.sh", "echo");
  }

  @Test
  void aKnownGapChangesNoRowAndIsRankedLast() {
    ws.config("");
    Stream.of("gap/1.sh", "gap/2.sh").forEach(name -> ws.spec(name, "echo 1", "right"));
    ws.spec("bug.sh", "echo 1", "right");
    ws.run("run").exits(0);
    String before = ws.record();
    ws.config("[[override]]\nmatch = 'gap'\nknown = 'by design'\n");
    assertThat(ws.run("run").exits(0).out())
        .contains("3 DIFF; 2 known")
        .doesNotContain("No longer");
    assertThat(ws.record()).isEqualTo(before);
    assertThat(ws.run("causes").out())
        .containsSubsequence(
            "    1  DIFF", "bug.sh", "    2  DIFF", "known: by design", "2 of them known or flaky");
    ws.spec("gap/1.sh", "kill -SEGV $$", "right");
    ws.run("check", "--allow-improved").exits(1);
  }

  @Test
  void theSummarySaysWhenAllThatAnEntryCoversMatch() {
    ws.config("[[override]]\nmatch = 'gap'\nknown = 'by design'\n");
    ws.spec("gap/1.sh", "echo");
    ws.spec("gap/2.sh", "echo $1");
    assertThat(ws.run("run", "gap/1.sh").exits(0).out()).doesNotContain("No longer");
    ws.spec("gap/2.sh", "echo");
    assertThat(ws.run("run").exits(0).out())
        .containsPattern(
            "No longer gaps, as every row that they cover matches:\n  specsweep.toml:\\d+: by design");
    ws.run("run", "--shard", "1/1", "--out", "shard").exits(0);
    assertThat(ws.run("merge", "shard", "--json").json().at("/explained/closed/0/reason").asText())
        .isEqualTo("by design");
  }

  @Test
  void whatVerifyOffersMakesTheRecordStableAndTheSpecStillRuns() {
    ws.config("");
    ws.spec("coin.sh", COUNTS + " && echo heads || echo tails", "heads");
    String offered = ws.run("verify", "--json").exits(1).json().get("flaky_overrides").asText();
    assertThat(ws.run("verify").exits(1).out())
        .contains(offered + "outcomes = [\"MATCH\", \"DIFF\"]\n");
    ws.config(offered);
    assertThat(ws.run("run").exits(0).out()).contains("this time:\n  coin.sh  DIFF stdout");
    assertThat(ws.rows()).contains("coin.sh\tSKIP\tflaky: unstable");
    assertThat(ws.read(".specsweep/runs/latest/flaky.tsv")).startsWith("coin.sh\tDIFF\t");
    assertThat(ws.run("check", "--json").exits(0).json().at("/explained/flaky/0/verdict").asText())
        .isEqualTo("MATCH");
    assertThat(ws.run("show", "coin.sh").exits(0).out())
        .contains("SKIP flaky: unstable", "this time  DIFF", "+tails");
    ws.run("verify").exits(0);
    ws.run("run", "--shard", "1/1", "--out", "shard").exits(0);
    assertThat(ws.run("merge", "shard").exits(0).out()).contains("this time:\n  coin.sh  MATCH");
  }

  @Test
  void aVerdictOutsideTheOutcomesIsRecordedAndChecked() {
    ws.config("");
    ws.spec("coin.sh", COUNTS + " && echo heads || echo tails", "heads");
    ws.config(ws.run("verify", "--json").exits(1).json().get("outcome_overrides").asText());
    ws.run("run").exits(0);
    ws.run("check").exits(0);

    ws.spec("coin.sh", "sh -c 'kill -SEGV $$'; exit $?", "heads");
    assertThat(ws.run("check").exits(1).out()).contains("exit, got 139");
    ws.spec("coin.sh", "kill -SEGV $$", "heads");
    assertThat(ws.run("check", "--allow-improved").exits(1).out()).contains("SKIP -> CRASH");

    ws.config("[[override]]\nmatch = 'coin.sh'\nflaky = 'unstable'\n");
    assertThat(ws.run("check").exits(0).out())
        .containsPattern("Flaky, and crashed.*`outcomes`.*\n  coin.sh  CRASH SIGSEGV");
  }

  @Test
  void aCaseHasOutcomesOfItsOwn() {
    ws.write(
        "specsweep.toml",
        """
        suite = { root = 'specs', include = 't.sh' }
        subject.command = ['sh', '{spec}']
        cases.protocol = 'tap'
        override = [{ match = 't.sh::coin*', flaky = 'why', outcomes = ['MATCH', 'SKIP'] }]
        """);
    ws.spec("t.sh", "echo 1..2; echo ok 1 coin1; echo not ok 2 coin2");
    ws.run("run").exits(0);

    assertThat(ws.rows())
        .contains("t.sh::coin1\tSKIP\tflaky: why")
        .anyMatch(row -> row.startsWith("t.sh::coin2\tDIFF"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "outcomes = ['DIFF']|add flaky",
        "flaky = 'why', outcomes = []|it is empty",
        "flaky = 'why', outcomes = ['diff']|DIFF"
      })
  void outcomesThatCannotApplyAreRefused(String keys, String remedy) {
    ws.write(
        "specsweep.toml", "override = [{ match = 'fine.sh', " + keys + " }]\n" + Workspace.CONFIG);

    ws.run("run").refuses("outcomes", remedy);
  }

  @Test
  void markingASpecFlakyDoesNotPassTheRatchetOrAWholeSuite() {
    ws.config("");
    ws.spec("other.sh", "echo");
    ws.run("run").exits(0);
    ws.config("[[override]]\nmatch = 'other.sh'\nflaky = 'why'\n");
    ws.run("check", "--allow-improved").exits(1);
    ws.config("[[override]]\nmatch = '**'\nflaky = 'why'\n");
    ws.run("run").refuses("nothing was compared");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"echo not ok 2 coin|t.sh::coin|3", "kill -SEGV $$|t.sh|1"})
  void aFlakyCaseIsSetAsideAloneUnlessItEndsItsFile(String tails, String match, int rows) {
    String config =
        "sandbox.writable = '"
            + ws.outside()
            + "'\n"
            + "suite = { root = 'specs', include = '*.sh' }\nsubject.command = ['sh', '{spec}']\ncases.protocol = 'tap'\n";
    ws.write("specsweep.toml", config);
    ws.spec("fine.sh", "echo 1..1; echo ok");
    ws.spec("t.sh", "echo 1..2; echo ok 1 first; " + COUNTS + " && echo ok 2 coin || " + tails);
    String offered = ws.run("verify", "--json").exits(1).json().get("flaky_overrides").asText();
    assertThat(offered)
        .isEqualTo("[[override]]\nmatch = \"" + match + "\"\nflaky = \"unstable\"\n");
    ws.write("specsweep.toml", config + offered);
    ws.run("verify").exits(0);
    assertThat(ws.run("run").exits(0).out())
        .containsPattern("this time:\n  " + match + "  (DIFF|CRASH)");
    assertThat(ws.rows())
        .filteredOn(row -> row.startsWith("t.sh"))
        .hasSize(rows)
        .contains(match + "\tSKIP\tflaky: unstable")
        .noneMatch(row -> row.contains("DIFF"));
  }
}

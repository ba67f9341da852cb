package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CheckAndVerifyTest {
  private static final String COUNTS = "echo >> OUTSIDE/count; wc -l < OUTSIDE/count | tr -d ' '";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aRecord() {
    ws.config("");
    ws.spec("a.sh", "echo same");
    ws.spec("b.sh", "echo same");
    ws.run("check").refuses("no record");
    ws.run("run").exits(0);
  }

  @Test
  void checkPrintsEachMovedRowOldBesideNewAndWritesNothing() {
    String record = ws.record();
    assertThat(ws.run("check").exits(0).out()).contains("Passed");
    ws.spec("a.sh", "echo $1");
    ws.shell("mv specs/b.sh specs/c.sh");
    assertThat(ws.run("check").exits(1).out())
        .contains(
            """
            regressed  a.sh  MATCH -> DIFF
                  now: stdout, 1 line: got "subject", want "reference"  (line 1 is wrong)
            new        c.sh  (none) -> MATCH
            gone       b.sh  MATCH -> (none)
            """);
    assertThat(ws.run("check", "c.sh", "--json").exits(1).json().get("moved")).hasSize(1);
    assertThat(ws.record()).isEqualTo(record);
  }

  @Test
  void checkTellsAnUnstableSpecFromARealMove() {
    ws.spec("a.sh", COUNTS, "2");
    assertThat(ws.run("check").exits(1).out())
        .contains("Unstable, as each got another row when it ran again, alone:\n  a.sh  MATCH");
  }

  @Test
  void verifyShowsBothOutputsAndTheLinesThatSetASpecAside() {
    String record = ws.record();
    assertThat(ws.run("verify", "--jobs", "1,4").exits(0).out()).contains("Stable");
    ws.spec("odd [1].sh", COUNTS + " | tr 124 xxx", "x");
    Reply reply = ws.run("verify", "--jobs", "1,2", "--repeat", "2").exits(1);
    assertThat(reply.out())
        .contains(
            "unstable  odd [1].sh",
            "rounds 1 (-j 1), 2 (-j 2), 4 (-j 2): MATCH",
            "subject stdout in round 1:\n    | x\n",
            "subject stdout in round 3:\n    | 3\n")
        .doesNotContain("a.sh");
    assertThat(ws.record()).isEqualTo(record);
    ws.config(
        reply
            .out()
            .substring(reply.out().indexOf("[[override]]"), reply.out().indexOf("\nround 1:")));
    assertThat(ws.run("verify", "--json").exits(0).json().at("/rounds/0/counts/SKIP").asInt())
        .isOne();
  }

  @Test
  void verifyChangesTheOrderAndNeedsTwoRounds() {
    ws.spec("a.sh", "echo a >> OUTSIDE/order; echo", "");
    ws.spec("b.sh", "echo b >> OUTSIDE/order; echo", "");
    ws.run("verify", "--jobs", "1,1").exits(0);
    assertThat(ws.outside().resolve("order")).hasContent("a\nb\nb\na");
    ws.run("verify", "--jobs", "1").refuses("--repeat");
  }

  @Test
  void verifyKeepsOneLogOpenAtATime() {
    String count =
        "ls -l /proc/"
            + ProcessHandle.current().pid()
            + "/fd | grep -c "
            + ws.root()
            + ".*rows.tsv";
    ws.config("shared", "host = 'writable'\n");
    ws.spec("logs.sh", count, "1");
    ws.run("verify", "--repeat", "3", "logs.sh").exits(0);
    assertThat(ws.read(".specsweep/runs/latest/rows.tsv")).isEqualTo("logs.sh\tMATCH\n");
  }
}

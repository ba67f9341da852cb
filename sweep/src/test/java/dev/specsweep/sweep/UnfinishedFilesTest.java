package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UnfinishedFilesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void theyStandBesideEachRate() {
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = ["*.sh"] }
        subject.command = ["sh", "{spec}"]
        cases.protocol = "tap"
        """);
    ws.spec("good.sh", "echo 1..96; seq 96 | sed 's/^/ok /'");
    ws.spec("fails.sh", "echo 1..1; echo not ok");
    ws.spec("dies.sh", "kill -SEGV $$");
    ws.spec("leaves.sh", "echo 1..50; echo ok");
    ws.run("run").exits(0);

    String rate = "97% (97/100), 0 skipped, 2 files unfinished";
    ws.run("report", "--badge", "b.svg").exits(0);
    assertThat(ws.read("b.svg")).contains(rate).doesNotContain("#1a7f37");
    assertThat(ws.run("matrix", "--format", "markdown").exits(0).out()).contains(rate);
    assertThat(ws.run("matrix").exits(0).out()).containsPattern("unfinished\n.* 97/100 +0 +2\n");
    assertThat(ws.run("matrix", "--json").json().at("/total/sh/unfinished").asInt()).isEqualTo(2);
  }
}

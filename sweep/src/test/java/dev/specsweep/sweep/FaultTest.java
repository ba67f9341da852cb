package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Accidents that must never become a verdict. */
class FaultTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @ParameterizedTest
  @ValueSource(strings = {"$$", "$PPID"})
  void aKillThatNoBoundExplainsIsRepeatedAloneOnce(String victim) {
    ws.config("");
    // A helper that dies within a series takes it along, and nothing of that is logged. So the spec
    // first writes more than can be buffered, which holds it until the sweep watches this run.
    String kill = "head -c 4000000 /dev/zero >&2; kill -KILL " + victim + "; sleep 30";
    ws.spec("always.sh", "echo >> OUTSIDE/tries; " + kill, "x");
    ws.spec("once.sh", "[ -e OUTSIDE/done ] || { touch OUTSIDE/done; " + kill + "; }; echo x", "x");
    ws.run("run", "-j", "2").exits(0);
    assertThat(ws.rows()).containsExactly("always.sh\tSTOPPED\tkilled", "once.sh\tMATCH");
    assertThat(ws.outside().resolve("tries")).hasSize(2);
    assertThat(ws.measurements()).filteredOn(line -> line.get("discarded").asBoolean()).hasSize(4);
  }

  private void interpreterOutside() {
    ws.shell("printf '#!/bin/sh\\nexec sh \"$@\"\\n' > $OUTSIDE/lang; chmod +x $OUTSIDE/lang");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace(
                "\"sh\", \"{spec}\", \"subject\"",
                "\"" + ws.outside() + "/lang\", \"{spec}\", \"subject\"")
            + "[sandbox]\nhost = 'writable'\n");
    ws.spec("a.sh", "echo");
    ws.allMatch(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo '# rebuilt' >> OUTSIDE/lang", "rm -f OUTSIDE/lang"})
  void anInterpreterThatChangesInMidSweepIsAFault(String rebuild) {
    interpreterOutside();
    String record = ws.record();
    ws.spec("b.sh", rebuild + "; echo");
    ws.run("run", "-j", "1").refuses("lang changed during the sweep");
    assertThat(ws.record()).isEqualTo(record);
  }

  @Test
  void anInterpreterBehindAWrapperIsWatchedToo() {
    interpreterOutside();
    ws.environment.put("PATH", ws.outside() + ":" + ws.environment.get("PATH"));
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace(ws.outside() + "/lang", "env\", \"A=1\", \"lang"));
    ws.spec("b.sh", "echo '# rebuilt' >> OUTSIDE/lang; echo");
    ws.run("run").refuses("lang changed during the sweep");
  }

  @Test
  void anInterpreterThatIsWrittenAgainWithTheSameBytesIsNot() {
    interpreterOutside();
    ws.spec("b.sh", "cd OUTSIDE; [ -e done ] || { touch done; cp lang new; mv new lang; }; echo");
    ws.allMatch(2, "-j", "1");
  }

  @Test
  void whatRunsWriteToIsNoPartOfAnInterpreter() {
    ws.config(
        "[sandbox]\nhost = 'writable'\n[env]\nset = { LOG = '%s/runs.log', OUT = '%<s/made' }\n"
            .formatted(ws.outside()));
    ws.shell("touch $OUTSIDE/runs.log; mkdir $OUTSIDE/made");
    ws.spec("a.sh", "echo >> $LOG; echo >> $OUT/x.gen; echo");
    ws.allMatch(1);
    ws.run("run").refuses("x.gen changed during the sweep", "sandbox.writable");
    ws.set("sandbox", "writable = '" + ws.outside() + "/made'");
    ws.allMatch(1);
  }
}

package dev.specsweep.sweep.testbed.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class KeptTreeTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private String kept() {
    return ws.shell("echo .specsweep/tree-*/suite").strip();
  }

  @ParameterizedTest
  @CsvSource({"private,/tmp", "shared,/tmp", "private,/dev/shm"})
  void aKeptTreeIsAlwaysWhatAFreshCopyWouldBe(String isolation, String tmp) throws IOException {
    ws.config(isolation, "");
    ws.environment.put("TMPDIR", tmp);
    ws.shell(
        "mkdir -p specs/many specs/closed specs/swap; cd specs; for i in $(seq 600); do echo $i > many/$i; done; echo old > closed/file; touch swap/x gone; chmod 555 closed");
    String listing =
        "find . -mindepth 1 -exec ls -ld {} + | awk '{print $1, $8, $9}' | sort; cat closed/file many/1 many/2 swap";
    ws.spec("a.sh", listing + "; touch many/3");
    // The index trusts no file that changed in the last two seconds.
    Instant written = Files.getLastModifiedTime(ws.path("specs/a.sh")).toInstant();
    Workspace.await(
        "the files to settle",
        Duration.ofSeconds(10),
        () -> Instant.now().isAfter(written.plusMillis(2100)));
    ws.allMatch(1);
    String untouched = ws.shell("ls -li --full-time --time=ctime " + kept() + "/many/9");

    ws.shell(
        "cd specs; cp -p closed/file ../time; echo new > closed/file; touch -r ../time closed/file; rm -r gone swap; echo file > swap; chmod 600 many/4; ln -s many link");
    ws.shell("cd " + kept() + "; echo 7 > many/2; rm many/1; mkdir .git; touch stray");
    String seen = ws.run("show", "a.sh", "--json").exits(0).json().at("/subject/stdout").asText();
    assertThat(seen)
        .endsWith("new\n1\n2\nfile\n")
        .isEqualTo(ws.shell("cd specs; export LANG=C.UTF-8 TZ=UTC; " + listing));
    assertThat(ws.shell("ls -li --full-time --time=ctime " + kept() + "/many/9"))
        .isEqualTo(untouched);
  }

  @Test
  void whatASetupMadeDoesNotReachTheNextSweep() {
    ws.config("");
    ws.set("suite", "setup = ['sh', '-c', 'echo once >> made; echo more >> 1']");
    ws.spec("a.sh", "cat made 1", "once\nmore");
    ws.shell("cd specs; touch $(seq 600)");
    ws.allMatch(1);
    assertThat(ws.path(kept())).isDirectory();
    ws.allMatch(1);
  }

  @Test
  void anUpdatedTreeOnTmpfsListsAsAFreshOne() throws IOException {
    Path state = Files.createTempDirectory(Path.of("/dev/shm"), "state");
    try {
      ws.environment.putAll(Map.of("TMPDIR", "/dev/shm", StateFolder.VARIABLE, state.toString()));
      ws.config("");
      ws.shell("mkdir -p specs/many/5x; cd specs/many; touch $(seq 600)");
      ws.spec("a.sh", "find . | cksum", "");
      ws.run("run").exits(0);
      ws.shell("echo edited > specs/many/300");
      ws.run("check").exits(0);
      assertThat(ws.shell("cat " + state + "/tree-*/suite/many/300")).isEqualTo("edited\n");
    } finally {
      Folders.delete(state);
    }
  }
}

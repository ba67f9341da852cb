package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.log.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither a run nor an option may change a file of the user's. */
@Tag("slow")
class OwnFilesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void noWriteThroughALinkReachesTheOriginal(String isolation) {
    ws.config(isolation, "");
    ws.shell(
        """
    mkdir -p specs/in real/lib far over; echo one > real/file; echo two > real/lib/x; echo three > far/y; echo near > real/near
    ln -s ../../far/y real/lib/on; ln -s ../../specs/in real/lib/back; ln -s file real/hop; echo four > far/made; echo five > far/laid
    cd specs; ln -s ../real/hop file; ln -s "$PWD/../real/lib" lib; ln -s ../real/lib/x same; ln -s ../real/missing dangling
    ln -s /dev/null null; ln -s ../far/laid ../over/laid
    """);
    ws.set("suite", "overlay = 'over'\nsetup = ['ln', '-s', '{config}/far/made', 'made']");
    String script =
        "for f in file lib/x lib/on made laid dangling lib/new null lib/back/z; do echo + >> $f; done;"
            + " cat file same lib/on made laid dangling lib/new in/z $(dirname $(realpath file))/near | tr -d '\\n'; test -L file && echo";
    ws.spec("a.sh", script, "one+two+three+four+five++++near");
    ws.spec("b.sh", script + "; rm lib/x");
    String state = "find real far specs -type f | sort | xargs tail";
    String before = ws.shell(state);
    ws.allMatch(2);
    assertThat(ws.shell(state)).isEqualTo(before);
  }

  @Test
  void aTargetThatIsTooLargeToCopyIsReadOnly() {
    ws.config("private", "");
    ws.spec("a.sh", "touch big/new 2>&-; ls big | wc -l", "1");
    ws.shell("mkdir big; truncate -s 300M big/file; ln -s ../big specs/big");
    ws.allMatch(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1"})
  void aReadOnlyHostTakesWritesOnlyWhereTheConfigSays(String oldKernel) throws IOException {
    ws.environment.put(WorkFolder.OLD_KERNEL, oldKernel);
    Path host = Files.createTempDirectory(Workspace.CHECKOUT.resolve("sweep/target"), "host");
    ws.config("private", "host = 'read-only'\nwritable = ['out', '" + host + "/open']\n");
    ws.spec(
        "a.sh",
        "for f in here /tmp/f /var/tmp/f /dev/shm/f /dev/null "
            + ws.root()
            + "/out/f "
            + host
            + "/open/f OUTSIDE/f "
            + host
            + "/f "
            + ws.root()
            + "/f; do  (echo >> \"$f\") 2>&- && printf y || printf n; done; echo",
        "yyyyyyynnn");
    ws.allMatch(1);
    assertThat(ws.path("out/f")).exists();
    assertThat(host.resolve("open/f")).exists();
    ws.config("private", "writable = '/tmp'\n");
    ws.run("run").refuses("sandbox.writable");
  }

  @Test
  void noOutputOptionReplacesWhatASweepReads() {
    ws.config("");
    ws.set("suite", "format = 'expect'");
    ws.spec("a.sh", "echo 1");
    ws.write("specs/a.out", "1\n");
    ws.write("specs/fixture.txt", "data\n");
    ws.write("real.sh", "echo 1\n");
    ws.shell("ln -s ../real.sh specs/b.sh; ln -s specs/a.sh alias; ln specs/a.sh hard");
    ws.run("run").exits(0);
    ws.shell("cp record/verdicts.tsv other.tsv; touch evidence.toml");
    for (String file :
        List.of(
            "specs/a.sh",
            "specs/a.out",
            "specs/fixture.txt",
            "real.sh",
            "alias",
            "hard",
            "other.tsv",
            "record/../specsweep.toml")) {
      String before = ws.read(file);
      ws.run("report", "--html", file).refuses("name another file");
      ws.run("report", "--badge", file).refuses("name another file");
      ws.run("check", "--junit", file).refuses("name another file");
      ws.run("perf", "assess", "evidence.toml", "--out", file).refuses("name another file");
      assertThat(ws.read(file)).isEqualTo(before);
    }
  }

  @Test
  void aStatusPageOfTheUsersIsRefused() {
    ws.config("");
    ws.spec("a.sh", "echo");
    ws.allMatch(1);
    ws.write("record/STATUS.md", "# Conformance status\n\nMy notes\n");
    ws.run("run").refuses("is not specsweep's");
    ws.run("report", "--status").refuses("is not specsweep's");
    assertThat(ws.read("record/STATUS.md")).endsWith("My notes\n");
  }

  @Test
  void theStateCanLieElsewhereButNotAmongOtherFiles() {
    ws.config("");
    ws.spec("a.sh", "ls -A", "a.sh");
    ws.environment.put(StateFolder.VARIABLE, "specs/state");
    ws.allMatch(1);
    ws.allMatch(1);
    assertThat(ws.path(".specsweep")).doesNotExist();
    assertThat(ws.run("profile").exits(0).out()).contains("run of 1 spec");
    ws.write("second/specsweep.toml", Workspace.CONFIG.replace("\"specs\"", "\"../specs\""));
    ws.run("profile", "-c", "second").refuses("no log");
    ws.environment.put(StateFolder.VARIABLE, "second");
    ws.run("run").refuses("holds other files");
  }
}

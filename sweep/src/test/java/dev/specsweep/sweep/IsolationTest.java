package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.WorkFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class IsolationTest {
  private static final String VANDAL =
      "cat data/keep data/gone; ls . data | grep -v sh$ | tr '\\n' ' '; echo;"
          + " echo $0 > new; echo $0 > data/keep; rm data/gone; mkdir data/sub; echo x > data/sub/x; chmod 500 data/sub";
  private static final String PRISTINE = "keep\ngone\n.: data  data: gone keep ";

  @RegisterExtension final Workspace ws = new Workspace();

  private void data() {
    ws.write("specs/data/keep", "keep\n");
    ws.write("specs/data/gone", "gone\n");
  }

  @ParameterizedTest
  @CsvSource({"private,0", "shared,0", "shared,1"})
  @Tag("volume")
  void twoHundredWritersEachSeeAPristineTree(String isolation, String portable) {
    ws.environment.put(WorkFolder.PORTABLE, portable);
    ws.config(isolation, "");
    data();
    String tmp =
        isolation.equals("private")
            ? "; [ -e /tmp/fixed-name ] && echo seen; echo $0 > /tmp/fixed-name"
            : "";
    int count = portable.equals("1") ? 20 : 200;
    for (int i = 0; i < count; i++) {
      ws.spec(i + ".sh", "sh -c \"$(tail -n 1 $0 | cut -c2-)\"; exit\n#" + VANDAL + tmp);
    }
    ws.spec("pristine.sh", VANDAL, PRISTINE);
    String before = ws.shell("ls -lR specs; cat specs/data/*");
    ws.allMatch(count + 1, "-j", "8");
    assertThat(ws.shell("ls -lR specs; cat specs/data/*")).isEqualTo(before);
    assertThat(Path.of("/tmp/fixed-name")).doesNotExist();
  }

  @Test
  void aReaderThatOverlappedAWriterIsRepeatedAndTheWriterRemembered() {
    ws.config("shared", "");
    data();
    ws.spec(
        "reader.sh",
        """
        [ $1 = reference ] && { sleep 0.05; echo keep; exit; } # A quicker run could be dropped unlogged.
        echo >> OUTSIDE/tries; mkdir OUTSIDE/reading 2>&- && until grep -q spoilt data/keep; do sleep 0.01; done; cat data/keep\
        """);
    ws.spec(
        "writer.sh",
        "until [ -e OUTSIDE/reading ]; do sleep 0.01; done; echo spoilt > data/keep; echo");
    ws.allMatch(2, "-j", "2");
    assertThat(ws.read(".specsweep/writers")).isEqualTo("writer.sh\n");
    assertThat(ws.outside().resolve("tries")).hasSize(2);
    assertThat(ws.measurements())
        .filteredOn(line -> line.get("spec").asText().equals("reader.sh"))
        .map(line -> line.get("discarded").asBoolean())
        .startsWith(true)
        .endsWith(false, false);
    ws.allMatch(2, "-j", "2");
    assertThat(ws.measurements()).hasSize(4);
    ws.spec("writer.sh", "echo");
    ws.allMatch(2, "-j", "2");
    assertThat(ws.read(".specsweep/writers")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mv data moved",
        "rm -r data; ln -s OUTSIDE data",
        "chmod 0 data .",
        "touch data/keep",
        "rm -rf \"$PWD\"",
        "mv \"$PWD\" \"$TMPDIR/away\"",
        "cp -p data/keep \"$TMPDIR/k\"; echo KEEP > data/keep; touch -r \"$TMPDIR/k\" data/keep",
        "rm data/keep; mkdir data/keep",
        "mkfifo data/pipe",
        "ln data/keep \"$TMPDIR/k\"; echo more >> \"$TMPDIR/k\""
      })
  void anyKindOfWriteToTheSharedTreeIsUndone(String write) {
    ws.config("shared", "");
    data();
    ws.shell("touch -t 200102030405 specs/data/*; touch $OUTSIDE/precious");
    for (String name : List.of("a.sh", "b.sh")) {
      ws.spec(name, "ls -ld .; ls -lR data; cat data/*; " + write);
    }
    for (String portable : List.of("0", "1")) {
      ws.environment.put(WorkFolder.PORTABLE, portable);
      ws.allMatch(2, "-j", "1");
    }
    assertThat(ws.outside().resolve("precious")).exists();
    assertThat(ws.outside().resolve("keep")).doesNotExist();
  }

  @Test
  void aPrivateRunIsAnOrdinaryProcessAtAFixedPathAndCannotTellAReusedView() {
    ws.config("private", "");
    for (int i = 0; i < 6; i++) {
      ws.spec(
          i + ".sh",
          "echo $$ $(id -u) $(pwd | tr / :); ls -A /dev/shm $HOME/.. | tr '\\n' ' '| cut -d: -f2; "
              + (i == 2 ? "touch /dev/shm/x; chmod 0 $HOME" : ""),
          "3 65534 :tmp:specsweep-private-views:suite\n  {home}/..");
    }
    ws.allMatch(6, "-j", "1");
  }

  @Test
  void anInterpreterUnderTmpRunsWithItsSiblingsReadOnly() {
    ws.config("private", "");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("\"sh\", \"{spec}\", \"subject\"", "\"bin/lang\""));
    ws.write(
        "bin/lang",
        "#!/bin/sh\ncd \"$(dirname \"$0\")\"; cat ../lib/text; touch ../lib/new 2>/dev/null || echo read-only\n");
    ws.write("lib/text", "sibling\n");
    ws.shell("chmod +x bin/lang");
    ws.spec("a.sh", "", "sibling\nread-only");
    ws.allMatch(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aLargeFileInTheTreeCountsThoughItIsDeletedAgain(String isolation) {
    ws.config(isolation, "[limits]\nscratch = '2M'\n");
    ws.spec("a.sh", "head -c 3000000 /dev/zero > large; sleep 20; rm large; echo", "");
    ws.run("run").exits(0);
    assertThat(ws.rows()).containsExactly("a.sh\tSTOPPED\tscratch");
  }

  @Test
  void aPathThatTheSetupWroteDownHoldsInTheViewAndInTheRepeatCommand() {
    ws.config("private", "");
    ws.set("suite", "setup = ['sh', '-c', 'echo hi > data; ln -s \"$PWD/data\" link']");
    ws.spec("a.sh", "cat link", "hi");
    ws.allMatch(1);
    assertThat(ws.shell(ws.run("show", "a.sh", "--json").json().at("/subject/command").asText()))
        .isEqualTo("hi\n");
  }

  @Test
  void oneSpecCanAskForTheOtherMode() {
    ws.config("private", "[[override]]\nmatch = 'renames.sh'\nisolation = 'shared'\n");
    Needs.programs("perl");
    data();
    String rename =
        "perl -le 'print rename(\"data\", \"moved\") ? \"renamed\" : $!{EXDEV} ? \"EXDEV\" : $!'";
    ws.spec("renames.sh", rename, "renamed");
    ws.spec("stays.sh", rename, "EXDEV");
    ws.allMatch(2);
  }

  @Test
  void withAPrivateNetworkFixedPortsCannotCollide() {
    Needs.programs("perl");
    ws.config("private", "network = 'private'\n");
    // Each spec holds the port until the other has tried it.
    for (int i = 0; i < 2; i++) {
      ws.spec(
          i + ".sh",
          """
          perl -MIO::Socket::INET -le '$s = IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1:4567");
            mkdir "OUTSIDE/%d"; $s and IO::Socket::INET->new("127.0.0.1:4567") or die;
            select undef, undef, undef, 0.01 until -e "OUTSIDE/%d"; print "mine"'
          """
              .formatted(i, 1 - i),
          "mine");
    }
    ws.allMatch(2, "-j", "2");
    ws.config("shared", "network = 'private'\n");
    ws.run("run").refuses("sandbox.network");
  }

  @Test
  void inTheSharedTreeRootsSpecsCanRunAsAnotherUser() {
    Needs.root();
    ws.config("shared", "");
    data();
    ws.spec(
        "a.sh",
        "id -un; touch new data/keep $HOME/x $TMPDIR/x && echo wrote > /dev/stdout",
        "nobody\nwrote");
    assertThat(ws.run("run").exits(0).err()).contains("specs run as root");
    ws.set("sandbox", "user = 'nobody'");
    ws.allMatch(1);
  }

  @ParameterizedTest
  @CsvSource({"private,0", "shared,0", "shared,1"})
  void nothingBesideTheTreeOutlivesItsRun(String isolation, String portable) {
    ws.environment.put(WorkFolder.PORTABLE, portable);
    ws.config(isolation, "");
    String files =
        "../out ../.d/f $HOME/../../f"
            + (isolation.equals("private") ? " /var/tmp/fixed-name" : "");
    for (int i = 0; i < 12; i++) {
      ws.spec(
          i + ".sh",
          "stat -c %a ..; chmod 751 ..; mkdir ../.d; for f in "
              + files
              + "; do [ -e $f ] && echo seen; echo $1 > $f; done; echo");
    }
    ws.allMatch(12, "-j", "4");
    assertThat(Path.of("/var/tmp/fixed-name")).doesNotExist();
  }

  @Test
  void beforeLinux66AViewKeepsItsWritesOnDisk() {
    ws.environment.put(WorkFolder.OLD_KERNEL, "1");
    ws.config("private", "[limits]\nscratch = '2M'\n");
    data();
    for (int i = 0; i < 20; i++) {
      ws.spec(i + ".sh", VANDAL + "; rm -r data 2>&-; mkdir -p data", PRISTINE);
    }
    ws.spec("disk.sh", "[ $(stat -fc %b .) = $(stat -fc %b /tmp) ] || echo disk", "disk");
    ws.allMatch(21, "-j", "4");
    ws.spec("large.sh", "head -c 3000000 /dev/zero > large; echo", "");
    ws.run("run", "large.sh").exits(0);
    assertThat(ws.rows()).contains("large.sh\tSTOPPED\tscratch");
  }

  @Test
  void aFolderOnTmpfsListsInOneOrderAfterARepair() {
    ws.environment.put("TMPDIR", "/dev/shm");
    ws.config("shared", "");
    ws.set("suite", "setup = ['touch', 'd/z', 'd/aa']");
    ws.shell("mkdir -p specs/d/c; touch specs/d/a specs/d/b specs/d/e; chmod 555 specs/d/c");
    for (String write : List.of("echo >> d/b", "rmdir d/c", "mv d/a d/z", "mv d x")) {
      ws.spec(write.replaceAll("\\W", "") + ".sh", "stat -fc %T .; find .; ls -ld d d/c; " + write);
    }
    ws.allMatch(4, "-j", "1");
  }

  @Test
  void processesAreBoundedUnasked() {
    ws.config("");
    ws.spec("a.sh", "for i in $(seq 1030); do sleep 90 >&- 2>&- & done; echo", "");
    ws.run("run").exits(0);
    assertThat(ws.rows()).containsExactly("a.sh\tSTOPPED\tprocesses");
    assertThat(ws.record()).doesNotContain("processes=");
  }
}

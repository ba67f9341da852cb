package dev.specsweep.sweep.command.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Revisions build from any kind of clone. */
@Tag("slow")
class ClonesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  /** The interpreter is a file in a submodule, which goes wrong at the fourth of six commits. */
  private void origin(String attributes) {
    Needs.programs("git");
    ws.write(
        "home/.gitconfig",
        "[user]\nname = test\nemail = test@example.invalid\n[protocol \"file\"]\nallow = always\n[uploadpack]\nallowFilter = true\nallowAnySHA1InWant = true\n");
    ws.write(
        "origin/specsweep.toml",
        Workspace.CONFIG.replace(
                "[\"sh\", \"{spec}\", \"subject\"]", "[\"./lang\"]\nbuild = ['sh', 'build']")
            + "[perf]\nbuild = ['sh', 'build']\nbinary = 'lang'\n[[perf.case]]\nname = 'a'\ncommand = ['{bin}']\n");
    ws.write("origin/build", "cat head.txt vm/source > lang && chmod +x lang\n");
    ws.write("origin/specs/a.sh", "echo right\n");
    ws.write("origin/.gitattributes", attributes);
    ws.shell(
        """
    git init -q vm; git -C vm commit -q --allow-empty -m first
    cd origin; git init -q; git submodule -q add "file://$PWD/../vm" vm
    [ ! -s .gitattributes ] || git lfs install
    for i in 1 2 3 4 5 6; do
      echo "echo $([ $i -ge 4 ] && echo wrong || echo right) # $i" > ../vm/source
      git -C ../vm add .; git -C ../vm commit -qm $i; git -C vm pull -q
      printf '#!/bin/sh\\n# %s\\n' $i > head.txt; git add .; git commit -qm "commit $i"
    done
    """);
  }

  private void bisectsAndCompares(String options) {
    ws.shell("git clone -q --recurse-submodules " + options + " \"file://$PWD/origin\" clone");
    String state = "cd clone; find . -type f | sort | xargs cksum";
    String before = ws.shell(state);
    assertThat(ws.run("bisect", "a.sh", "--good", "HEAD~4", "-c", "clone").exits(0).out())
        .contains("commit 4");
    assertThat(ws.shell(state)).isEqualTo(before);
    assertThat(ws.run("perf", "compare", "HEAD~4", "--smoke", "-c", "clone").out())
        .contains("DIFFER");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--filter=blob:none", "--filter=tree:0", "--depth=5"})
  void aPartialOrShallowCloneStaysAsItWas(String options) {
    origin("");
    bisectsAndCompares(options);
  }

  @Test
  void largeFilesAreFetchedToo() {
    Needs.programs("git-lfs");
    origin("head.txt filter=lfs -text\n");
    bisectsAndCompares("");
  }

  @Test
  void gitsRefusalIsNotAnUnknownRevision() {
    Needs.root();
    origin("");
    ws.shell("git clone -q --depth=1 \"file://$PWD/origin\" clone; chown -R 54321 origin");
    ws.run("bisect", "a.sh", "--good", "HEAD~4", "-c", "origin")
        .refuses("dubious ownership", "safe.directory");
    ws.run("perf", "compare", "HEAD~4", "-c", "origin").refuses("dubious ownership");
    ws.run("bisect", "a.sh", "--good", "HEAD~4", "-c", "clone").refuses("--unshallow");
  }

  @Test
  void aSubmoduleThatTheCheckoutLacksIsNeverFetched() {
    origin("");
    ws.shell(
        "git clone -q --recurse-submodules --shallow-submodules \"file://$PWD/origin\" shallow");
    ws.run("bisect", "a.sh", "--good", "HEAD~4", "-c", "shallow")
        .refuses("does not build", "without the submodule vm");
    ws.shell(
        """
     git clone -q origin dropped; cd dropped; git rm -q vm; echo 'echo echo wrong >lang; chmod +x lang' >build; git commit -qam drop
     """);
    ws.run("bisect", "a.sh", "--good", "HEAD~4", "-c", "dropped")
        .refuses("without the submodule vm");
    ws.shell(
        """
     cd dropped; git checkout -q HEAD~1; echo 'printf "#!/bin/sh\\\\necho $(cat word)" >lang; chmod +x lang' >build
     for word in right wrong; do echo $word >word; git add .; git commit -qm "say $word"; done; git rm -q vm; git commit -qm drop
     """);
    assertThat(ws.run("bisect", "a.sh", "--good", "HEAD~2", "-c", "dropped").exits(0).out())
        .contains("say wrong");
  }
}

package dev.specsweep.sweep.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Watching;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class CacheTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aWarmCache() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG
            + "version = ['cat', '{config}/version']\ninputs = ['lib']\n[env]\npass = ['PASSED']\n");
    ws.write("version", "1\n");
    ws.write("lib/deep/file", "1");
    ws.spec("a.sh", "cat OUTSIDE/$1");
    ws.shell("echo same > $OUTSIDE/subject; echo same > $OUTSIDE/reference");
    ws.allMatch(1);
  }

  private boolean wasCached(String... command) {
    ws.run(command).exits(0);
    return ws.measurements().stream().anyMatch(line -> line.get("cached").asBoolean());
  }

  @Test
  void itIsUsedOnlyWithAVersionAndNotByACheckOfAFewSpecs() {
    assertThat(wasCached("run")).isTrue();
    assertThat(ws.run("profile", "--json").exits(0).json().get("cached_runs").asInt()).isOne();
    assertThat(wasCached("run", "--no-cache")).isFalse();
    assertThat(wasCached("check")).isFalse();
    Stream.of("b", "c", "d").forEach(name -> ws.spec(name + ".sh", "echo " + name));
    ws.allMatch(4);
    assertThat(wasCached("check")).isTrue();
    assertThat(wasCached("check", "--no-cache")).isFalse();
    assertThat(wasCached("verify")).isFalse();
    ws.config("");
    ws.allMatch(4);
    assertThat(wasCached("run")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 2 > version",
        "echo 2 > lib/deep/file",
        "touch specs/fixture",
        "chmod +x specs/a.sh",
        "printf '[limits]\\ncpu = 9\\n' >> specsweep.toml",
        "echo 'set = { A = \"1\" }' >> specsweep.toml",
        "sed 's/\"reference\"]/\"reference\", \"-x\"]/' specsweep.toml > new; mv new specsweep.toml",
        "for entry in .specsweep/cache/*/*; do printf X | dd of=$entry bs=1 seek=73 conv=notrunc; done",
        "for entry in .specsweep/cache/*/*; do : > $entry; done"
      })
  void whatCouldChangeTheAnswerOrDamagesItIsAMiss(String change) {
    ws.shell(change);
    assertThat(wasCached("run")).isFalse();
    assertThat(wasCached("run")).isTrue();
  }

  @Test
  void soAreThePassedVariablesTheIsolationAndTheBinarysContent() {
    ws.environment.put("PASSED", "x");
    assertThat(wasCached("run")).isFalse();
    ws.shell("mkdir bin; printf '#!/bin/sh\\nexec /bin/sh \"$@\"\\n' > bin/sh; chmod +x bin/sh");
    ws.environment.put("PATH", ws.root() + "/bin:" + ws.environment.get("PATH"));
    ws.run("run").exits(0);
    ws.shell("echo '#' >> bin/sh");
    assertThat(wasCached("run")).isFalse();
    Needs.privateViews();
    ws.write("specsweep.toml", "sandbox.isolation = 'shared'\n" + ws.read("specsweep.toml"));
    assertThat(wasCached("run")).isFalse();
  }

  @Test
  void aStaleAnswerNeverMovesARow() {
    ws.shell("echo new > $OUTSIDE/subject; echo new > $OUTSIDE/reference");
    ws.allMatch(1);
    assertThat(ws.measurements())
        .map(line -> line.get("cached") + " " + line.get("discarded"))
        .containsExactly("true true", "false true", "false false", "false false");
    ws.allMatch(1);
    assertThat(ws.measurements()).hasSize(2);
  }

  /** Only a.sh can show that the reference has changed. The spec before it rests on the cache. */
  private void aChangeThatOneSpecShows() {
    ws.spec("0.sh", "[ $1 = reference ] && cat OUTSIDE/reference || echo same");
    ws.allMatch(2);
    ws.shell("echo new > $OUTSIDE/subject; echo new > $OUTSIDE/reference");
  }

  private void interruptAfter(String spec) {
    ws.shell(
        "cd .specsweep/runs/latest; rm summary.json; sort -s -u -k1,1 rows.tsv | sed '/^"
            + spec
            + "/q' > rows; mv rows rows.tsv");
  }

  @Test
  void aStaleCacheIsEmptiedBySoLittleAsOneSpec() {
    aChangeThatOneSpecShows();
    ws.run("run", "a.sh").exits(0);
    ws.run("run").exits(0);
    assertThat(ws.record()).contains("0.sh\tDIFF");
  }

  @Test
  void resumedRowsRunAgainWhenTheCacheProvesStale() {
    aChangeThatOneSpecShows();
    interruptAfter("0.sh");
    assertThat(ws.run("run", "--resume").exits(0).out()).doesNotContain("resumed");
    assertThat(ws.record()).contains("0.sh\tDIFF");
  }

  @Test
  void andWhenItHadProvedStaleBeforeTheInterruption() {
    aChangeThatOneSpecShows();
    String before = ws.record();
    ws.run("run", "-j", "1").exits(0);
    ws.write("record/verdicts.tsv", before);
    interruptAfter("a.sh");
    assertThat(ws.read(".specsweep/runs/latest/rows.tsv")).isEqualTo("0.sh\tMATCH\na.sh\tMATCH\n");
    ws.run("run", "--resume").exits(0);
    assertThat(ws.record()).contains("0.sh\tDIFF");
  }

  @Test
  void aStoppedReferenceIsNotStored() {
    ws.write("specsweep.toml", ws.read("specsweep.toml") + "[limits]\noutput = 10\n");
    ws.spec("b.sh", "seq 100");
    ws.run("run").exits(0);
    ws.run("run").exits(0);
    assertThat(ws.measurements())
        .filteredOn(line -> line.get("cached").asBoolean())
        .map(line -> line.get("spec").asText())
        .containsExactly("a.sh");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command = ['awk', '-f{config}/ref/a.awk', '{spec}']",
        "command = ['sh', '-c', 'awk -f \"${1#*=}\" \"$0\"', '{spec}', '--file={config}/ref/../ref/a.awk']",
        "command = ['sh', '-c', 'exec awk -f \"{config}\"/ref/a.awk \"$0\"', '{spec}']",
        "command = ['sh', '-c', 'cd {config}/ref && awk -f a.awk \"$0\"', '{spec}']",
        "command = ['sh', '-c', 'awk -f \"$SCRIPT\" \"$0\"', '{spec}']\nenv = { SCRIPT = '{config}/ref/a.awk' }",
        "command = ['sh', '-c', 'awk -f \"${P##*;}\"a.awk \"$0\"', '{spec}']\nenv = { P = '/none/?.awk;{config}/ref/' }",
        "command = ['awk', '-f', 'linked/a.awk', '{spec}']"
      })
  void howeverTheConfigPointsTheReferenceToAFileItsChangeIsSeen(String reference) {
    Needs.programs("awk");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceFirst(
                "(?s)\\[reference].*", "[reference]\nversion = ['echo', '1']\n")
            + reference
            + "\n"
            + "[sandbox]\nhost = 'writable'\n");
    ws.write("ref/a.awk", "END { print \"same\" }\n");
    if (reference.contains("linked")) {
      ws.shell("ln -s ../ref specs/linked");
    }
    ws.allMatch(1);
    assertThat(wasCached("run")).isTrue();
    ws.write("ref/a.awk", "END { print \"else\" }\n");
    assertThat(wasCached("run")).isFalse();
    assertThat(ws.rows().get(0)).contains("DIFF");

    ws.shell("mv ref/a.awk $OUTSIDE; ln -s $OUTSIDE/a.awk ref");
    ws.spec("b.sh", "echo '# rebuilt' >> OUTSIDE/a.awk");
    if (!reference.contains("linked")) {
      ws.run("run").refuses("a.awk changed during the sweep");
    }
  }

  @Test
  void oneStaleAnswerDiscreditsAll() {
    ws.spec("b.sh", "[ $1 = subject ] && echo same || cat OUTSIDE/reference");
    ws.allMatch(2);
    ws.shell("echo new > $OUTSIDE/subject; echo new > $OUTSIDE/reference");
    assertThat(ws.run("run").exits(0).out()).contains("a.sh is not the cached one");
    assertThat(ws.rows().get(1)).startsWith("b.sh\tDIFF");
  }

  @Test
  void anAuditFindsAChangedReferenceThatMovesNoRowByItself() {
    Stream.of("b", "c", "d").forEach(name -> ws.spec(name + ".sh", "cat OUTSIDE/$1"));
    ws.allMatch(4);
    ws.shell("echo new > $OUTSIDE/reference");
    assertThat(ws.run("check").exits(1).out()).contains("is not the cached one", "4 regressed");
  }

  /** The two answers have one hash code in Java. */
  @Test
  void answersAreToldApartByTheirText() {
    ws.spec("b.sh", "[ $1 = subject ] && echo Aa || cat OUTSIDE/reference");
    ws.shell("echo Aa > $OUTSIDE/subject; echo Aa > $OUTSIDE/reference");
    ws.allMatch(2);
    ws.shell("echo CC > $OUTSIDE/subject; echo BB > $OUTSIDE/reference");
    ws.run("run").exits(0);
    assertThat(ws.rows().get(1)).startsWith("b.sh\tDIFF");
  }

  @Test
  void runRecordsWhatCheckSawOfAChangedReference() {
    ws.shell("echo new > $OUTSIDE/reference");
    ws.run("check").exits(1);
    ws.run("run").exits(0);
    ws.run("check").exits(0);
  }

  /** The specs that the reference has run since the last call. */
  private List<String> referenceRuns() {
    return ws.shell("sort $OUTSIDE/runs; : > $OUTSIDE/runs").lines().toList();
  }

  /** Each change is one rename, so that it starts one round. */
  private List<String> referenceRunsAfter(Watching watch, String file, String edit) {
    ws.shell("f=$OUTSIDE/new; cp -p %s $f || :; %s $f; mv $f %s".formatted(file, edit, file));
    watch.awaitARoundWith(file + " changed");
    return referenceRuns();
  }

  @Test
  void watchKeepsTheAnswersThatASavedSpecDoesNotConcern() {
    ws.shell("rm specs/a.sh");
    ws.openOutside();
    String count = "[ $1 = subject ] || basename $0 .sh >> OUTSIDE/runs\n";
    ws.spec("one.sh", count);
    ws.spec("two.sh", count + "# includes one.sh");
    ws.spec("three.sh", count + "# includes two.sh");
    ws.spec("four.sh", count + "# includes none");
    ws.spec("five.sh", count);
    ws.write("specs/helper", "includes five.sh\n");
    ws.allMatch(5);
    List<String> all = referenceRuns();
    String edit = "echo >>";
    try (Watching watch = new Watching(ws)) {
      watch.nextRound();
      assertThat(referenceRuns()).isEmpty();
      assertThat(referenceRunsAfter(watch, "specs/one.sh", edit))
          .containsExactly("one", "three", "two");
      assertThat(referenceRunsAfter(watch, "specs/four.out", edit)).containsExactly("four");
      assertThat(referenceRunsAfter(watch, "specs/four.sh", "chmod +x")).containsExactly("four");
      assertThat(referenceRunsAfter(watch, "specsweep.toml", edit))
          .containsExactly("five", "one", "three", "two");
      for (String file : List.of("specs/five.sh", "specs/helper", "lib/deep/file")) {
        assertThat(referenceRunsAfter(watch, file, edit)).as(file).hasSize(5).isEqualTo(all);
      }
      assertThat(referenceRunsAfter(watch, "specs/four.sh", edit)).containsExactly("four");
    }
    ws.allMatch(5, "one.sh", "four.sh", "five.sh");
    assertThat(referenceRuns()).containsExactly("five", "one");
  }

  @Test
  void aRoundThatKeptAnswersSaysThatItIsPartial() {
    ws.spec("unrelated.sh", "echo b");
    ws.spec("other.sh", "echo other");
    ws.allMatch(3);
    try (Watching watch = new Watching(ws)) {
      assertThat(watch.nextRound()).doesNotContain("partial");
      ws.shell("rm specs/unrelated.sh");
      assertThat(watch.awaitARoundWith("unrelated.sh changed")).contains("partial: for 2 specs,");
      ws.shell("echo >> specsweep.toml");
      assertThat(watch.awaitARoundWith("specsweep.toml changed")).doesNotContain("partial");
    }
  }
}

package dev.specsweep.sweep.testbed.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Watching;
import dev.specsweep.sweep.Workspace;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of input, against every command that reuses or combines results. */
@Tag("slow")
class InputsTest {
  /** What else follows from a change, beside a refusal by {@code --resume} and {@code accept}. */
  private enum Also {
    MERGE_REFUSES,
    CACHE_MISSES,
    SWEEP_ENDS
  }

  /** The file that holds an input, if one does. Each such file says "echo 1" somewhere. */
  private record Kind(String file, Set<Also> also) {
    Kind(String file, Also... also) {
      this(file, Set.of(also));
    }
  }

  /** A new part does not compile until it has its line here. */
  private static Kind kindOf(InputKind part) {
    return switch (part) {
      case CONFIG -> new Kind("specsweep.toml", Also.MERGE_REFUSES);
      case OVERLAY -> new Kind("overlay/laid", Also.MERGE_REFUSES, Also.CACHE_MISSES);
      case LINKS -> new Kind("linked/data", Also.MERGE_REFUSES, Also.CACHE_MISSES);
      case SUITE -> new Kind("specs/fixture", Also.MERGE_REFUSES, Also.CACHE_MISSES);
      case CASES -> new Kind("tools/split.sh", Also.MERGE_REFUSES, Also.CACHE_MISSES);
      case STDIN -> new Kind("input", Also.values());
      case REFERENCE -> new Kind("reference.sh", Also.values());
      case SUBJECT -> new Kind("lang", Also.MERGE_REFUSES, Also.SWEEP_ENDS);
      case SOURCES -> new Kind("behind/eval.sh", Also.MERGE_REFUSES, Also.SWEEP_ENDS);
      case VERSION -> new Kind("version.sh", Also.MERGE_REFUSES, Also.CACHE_MISSES);
      case FOLDERS -> new Kind("lib/x.sh", Also.values());
      case JUDGE -> new Kind("judge.sh", Also.MERGE_REFUSES, Also.SWEEP_ENDS);
      case SETUP -> new Kind("setup.sh", Also.MERGE_REFUSES, Also.CACHE_MISSES);
      case MACHINE -> new Kind("machine/x.sh", Also.CACHE_MISSES, Also.SWEEP_ENDS);
      case ENVIRONMENT, ISOLATION -> new Kind("", Also.CACHE_MISSES);
      case UNCERTAIN -> new Kind("lib/notes.log", Also.CACHE_MISSES);
    };
  }

  static Stream<InputKind> inFiles() {
    return Stream.of(InputKind.values())
        .filter(part -> part != InputKind.UNCERTAIN && !kindOf(part).file.isEmpty());
  }

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aProjectWithEveryKind() {
    ws.write(
        "specsweep.toml",
        """
        [suite]
        root = "specs"
        include = "*.sh"
        overlay = "overlay"
        setup = ["sh", "{config}/setup.sh"]
        stdin = "input"
        [split]
        command = ["sh", "{config}/tools/split.sh"]
        [subject]
        command = ["./lang", "{spec}", "echo 1"]
        sources = "src/**/*.sh"
        [reference]
        command = ["sh", "{config}/reference.sh"]
        version = ["sh", "{config}/version.sh"]
        [compare]
        judge = ["sh", "{config}/judge.sh", "{got}", "{want}"]
        [env]
        pass = ["MEANWHILE"]
        set = { LIB = "{config}/lib", SHARE = "%s/share" }
        """
            .formatted(ws.outside()));
    ws.write(
        "lang",
        """
        #!/bin/sh
        eval "$MEANWHILE"
        echo 1; $2; sh
        for file in $1 laid link/data fixture made ${0%/*}/src/link/eval.sh $LIB/x.sh $SHARE/x.sh; do sh $file; done
        """);
    ws.write("reference.sh", "for i in $(seq 12); do echo 1; done\n");
    ws.write("judge.sh", "cmp -s $1 $2 || { cat $1; echo 1; } | cmp -s - $2\n");
    ws.write("setup.sh", "echo 'echo 1' > made\n");
    ws.write("tools/split.sh", "for i in 1 2 3 4; do echo '{\"text\": \"echo 1\"}'; done\n");
    ws.write("specs/a.sh", "");
    ws.shell(
        """
        mkdir overlay linked behind src lib $OUTSIDE/share; chmod +x lang
        ln -s ../linked specs/link; ln -s ../behind src/link; ln -s $OUTSIDE/share machine
        for file in overlay/laid linked/data specs/fixture input behind/eval.sh version.sh lib/x.sh lib/notes.log machine/x.sh; do
          echo 'echo 1' > $file
        done
        """);
  }

  private String edit(InputKind part) {
    return "sed -i 's/echo 1/echo 2/' " + ws.path(kindOf(part).file);
  }

  private void change(InputKind part) {
    switch (part) {
      case ENVIRONMENT -> ws.environment.put("MEANWHILE", ":");
      case ISOLATION -> ws.environment.put(WorkFolder.PORTABLE, "1");
      default -> ws.shell(edit(part));
    }
  }

  /** A variable that held the command itself would make an input of the file that it names. */
  private void inEachRun(String command) {
    ws.write("specsweep.toml", ws.read("specsweep.toml") + "[sandbox]\nisolation = 'shared'\n");
    ws.write("meanwhile.sh", command + "\n");
    ws.environment.put("MEANWHILE", "sh " + ws.path("meanwhile.sh"));
  }

  private Reply resume() {
    ws.shell("rm -f .specsweep/runs/*-run/summary.json");
    return ws.run("run", "--resume");
  }

  private Reply mergeWithANewShard() {
    ws.run("run", "--shard", "2/2", "--out", "out/2", "--no-cache").exits(0);
    return ws.run("merge", "--check", "out/1", "out/2");
  }

  private void storeResults() {
    ws.allMatch(4);
    ws.run("check").exits(0);
    ws.run("run", "--shard", "1/2", "--out", "out/1").exits(0);
  }

  @ParameterizedTest
  @EnumSource
  void storedResultsDoNotOutliveIt(InputKind part) {
    Needs.isolation(part == InputKind.ISOLATION ? "private" : "shared");
    Set<Also> also = kindOf(part).also;
    storeResults();
    change(part);
    if (part == InputKind.UNCERTAIN) {
      resume().exits(0);
      ws.run("accept").exits(0);
    } else {
      String file =
          Set.of(InputKind.CONFIG, InputKind.CASES).contains(part)
              ? ""
              : kindOf(part).file.replaceFirst(".*/", "");
      resume().refuses("the " + part.noun() + " changed", file);
      ws.run("accept").refuses("the " + part.noun() + " changed", file);
    }
    Reply merge = mergeWithANewShard();
    if (also.contains(Also.MERGE_REFUSES)) {
      merge.refuses("differ in the " + part.noun());
    } else {
      merge.exits(part == InputKind.MACHINE ? 1 : 0);
    }
    ws.run("run").exits(0);
    assertThat(ws.measurements().stream().noneMatch(run -> run.get("cached").asBoolean()))
        .isEqualTo(also.contains(Also.CACHE_MISSES));
  }

  @Test
  void whatCannotMatterRefusesNothing() {
    storeResults();
    inFiles().map(part -> kindOf(part).file).forEach(file -> ws.write(file, ws.read(file)));
    Stream.of("notes.md", "lib/.x.sh.swp", "lib/x.sh~", "lib/.cache/CACHEDIR.TAG")
        .forEach(file -> ws.write(file, ""));
    ws.environment.merge("PATH", ":/no/such/folder:/usr/bin:" + ws.path("src"), String::concat);
    ws.run("verify", "--repeat", "6").exits(0);
    assertThat(ws.run("accept").exits(0).err()).doesNotContain("changed");
    assertThat(resume().exits(0).out()).contains("resumed");
    mergeWithANewShard().exits(0);
  }

  @ParameterizedTest
  @MethodSource("inFiles")
  void anEditInMidSweepEndsItOrReachesNoRun(InputKind part) {
    inEachRun(edit(part));
    if (kindOf(part).also.contains(Also.SWEEP_ENDS)) {
      ws.run("run", "-j", "1").refuses("changed during the sweep");
      ws.shell("sed -i 's/echo 2/echo 1/' " + kindOf(part).file);
      assertThat(ws.read(".specsweep/runs/latest/rows.tsv")).as("the rows to resume").isEmpty();
    } else {
      ws.allMatch(4, "-j", "1");
    }
  }

  @ParameterizedTest
  @MethodSource("inFiles")
  void watchSeesItChangeAndChangeBack(InputKind part) {
    ws.allMatch(4);
    String before = ws.read(kindOf(part).file);
    try (Watching watch = new Watching(ws)) {
      assertThat(watch.nextRound()).contains("Passed");
      change(part);
      assertThat(watch.nextRound()).doesNotContain("Passed");
      ws.write(kindOf(part).file, before);
      watch.awaitARoundWith("Passed");
    }
  }

  @Test
  void anEditToTheSourcesOfABuiltSubjectIsOnlyAWarning() {
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("src/**/*.sh\"", "lang.c\"\nbuild = ['true']"));
    ws.write("lang.c", "");
    inEachRun("echo >> " + ws.path("lang.c"));
    ws.allMatch(4);
    assertThat(ws.run("check").exits(0).err()).containsOnlyOnce("lang.c changed during the sweep");
    ws.run("accept").refuses("the sources changed");
  }

  @Test
  void whatTheSetupWritesInAFolderThatItNamesIsNoInput() {
    ws.set(
        "suite",
        "setup = ['sh', '-c', 'echo $$ $(date +%N) > $0/out; cp $0/made .', '{config}/gen']");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("setup = [\"sh\", \"{config}/setup.sh\"]", ""));
    ws.write("gen/made", "echo 1\n");
    storeResults();
    ws.run("accept").exits(0);
    try (Watching watch = new Watching(ws)) {
      assertThat(watch.nextRound()).contains("gen/out changes during each setup", "Passed");
    }
    ws.write("gen/made", "echo 2\n");
    ws.run("accept").refuses("the setup changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "check", "verify", "show a.sh::1", "doctor"})
  void aMissingInputOfTheReferenceStopsEveryCommand(String command) {
    ws.allMatch(4);
    ws.set("reference", "inputs = ['gone']");
    Reply reply = ws.run(command.split(" ", -1));
    assertThat(reply.code()).isPositive();
    assertThat(reply.out() + reply.err()).contains("there is no gone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"link/data", "file", "absolute", "fixture"})
  void aSplitCommandReadsThroughLinksAndItsAnswerLastsOnlyAsLongAsWhatItRead(String table) {
    ws.shell("ln -s ../linked/data specs/file; ln -s $PWD/linked/data specs/absolute");
    ws.write("tools/split.sh", "sed 's/.*/{\"name\": \"&\"}/' " + table + "\n");
    assertThat(ws.run("run", "--list").exits(0).out()).isEqualTo("a.sh::echo 1\n");
    ws.shell("echo new > specs/" + table);
    assertThat(ws.run("run", "--list").exits(0).out()).isEqualTo("a.sh::new\n");
  }

  @Test
  void aSetupThatWritesOnlyWhatIsMissingRefusesNothing() {
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("setup.sh\"", "setup.sh\", \"{config}/gen\""));
    ws.write("setup.sh", "[ -e $1/made ] || echo 'echo 1' > $1/made; cp $1/made .\n");
    ws.write("gen/rules", "");
    ws.allMatch(4);
    resume().exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"chmod +x lib/x.sh", "mv lib/x.sh lib/y.sh", "touch lib/new.sh"})
  void aFolderIsItsFilesNamesAndModesToo(String change) {
    storeResults();
    ws.shell(change);
    ws.run("accept").refuses("folder that an interpreter reads changed");
  }

  @Test
  void aFileThatAppearsInAFolderInMidSweepEndsItAndLeavesNothingToReuse() {
    inEachRun("touch " + ws.path("lib") + "/cover-1234.json");
    ws.allMatch(4);
    ws.write("meanwhile.sh", "touch " + ws.path("lib/new.sh") + "\n");
    ws.run("run").refuses("new.sh changed during the sweep");
    assertThat(ws.read(".specsweep/runs/latest/rows.tsv")).isEmpty();

    assertThat(ws.shell("ls $(ls -dt .specsweep/cache/* | head -1)")).isEmpty();
  }

  @Test
  void watchSeesAFolderThatIsNamedBeforeItExists() {
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("{config}/lib", "{config}/later"));
    ws.run("run").exits(0);
    try (Watching watch = new Watching(ws)) {
      assertThat(watch.nextRound()).contains("Passed");
      ws.shell("mv lib later");
      watch.awaitARoundWith("Failed");
    }
  }

  @Test
  void aMergeSaysThatItsShardsAreOfOtherSources() {
    storeResults();
    mergeWithANewShard().exits(0);
    change(InputKind.SOURCES);
    assertThat(ws.run("merge", "--check", "out/1", "out/2").err())
        .contains("other sources than this checkout");
  }

  @Test
  void aLoopOfLinksAmongTheSourcesEnds() {
    ws.shell("ln -s ../src behind/back; ln -s . src/self");
    ws.allMatch(4);
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class LoopTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aBuiltInterpreter() {
    ws.write(
        "specsweep.toml",
        "sandbox.writable = '"
            + ws.outside()
            + "'\n"
            + Workspace.CONFIG.replace(
                "[\"sh\", \"{spec}\", \"subject\"]",
                "['./lang', '{spec}']\nbuild = ['sh', 'build.sh']\nsources = 'src/*.sh'"));
    ws.write(
        "build.sh",
        "sh -n src/lang.sh && { echo '#!/bin/sh'; cat src/lang.sh; } > lang && chmod +x lang\n");
    breakOn("nothing");
    Stream.of("a/1", "a/2", "b/1", "b/2", "c/1")
        .forEach(
            name ->
                ws.spec(
                    name + ".sh", "[ $1 = reference ] || echo " + name + " >> OUTSIDE/runs; echo"));
    ws.run("run").exits(0);
    runs();
  }

  /** Saves an interpreter that gets the specs wrong whose paths end so. */
  private void breakOn(String pattern) {
    ws.write("src/lang.sh", "case $1 in " + pattern + ") echo wrong ;; esac; sh \"$1\" subject\n");
  }

  private List<String> runs() {
    return ws.shell("cat $OUTSIDE/runs; : > $OUTSIDE/runs").lines().toList();
  }

  @Test
  void aSavedBugIsBuiltAndAFailedBuildIsNoAnswer() {
    breakOn("*/b/2.sh");
    ws.run("check", "--no-build").exits(0);
    ws.run("check").exits(1);
    ws.write("src/lang.sh", "if then\n");
    for (String command :
        List.of(
            "run",
            "check",
            "verify",
            "doctor",
            "show a/1.sh",
            "reduce b/2.sh",
            "bless --from subject")) {
      ws.run(command.split(" ", -1)).refuses("subject.build", "--no-build", "src/lang.sh");
    }
    ws.run("run", "--list").exits(0);
  }

  @Test
  void failFastStartsWithWhatMovedOrWasEditedAndThenTakesTheGroupsInTurn() {
    ws.run("check", "--fail-fast", "-j", "1").exits(0);
    assertThat(runs()).map(name -> name.substring(0, 1)).containsExactly("a", "b", "c", "a", "b");
    ws.spec("b/2.sh", ws.read("specs/b/2.sh"));
    breakOn("*/c/1.sh");
    assertThat(ws.run("check", "--fail-fast", "-j", "1").exits(1).out())
        .contains("regressed  c/1.sh")
        .containsPattern("[12] specs? did not run");
    assertThat(runs()).startsWith("b/2").endsWith("c/1");
    ws.run("accept").refuses("stopped early");
    assertThat(
            ws.run("check", "--fail-fast", "-j", "1", "--json")
                .exits(1)
                .json()
                .get("not_run")
                .asInt())
        .isEqualTo(4);
    assertThat(runs()).containsExactly("c/1");
    ws.run("run").exits(0);
    breakOn("nothing");
    ws.run("check", "--fail-fast", "--allow-improved").exits(0);
    ws.shell("rm specs/a/1.sh");
    assertThat(ws.run("check", "--fail-fast", "--allow-improved").exits(1).out())
        .contains("gone       a/1.sh");
  }

  @Test
  void whatFailedIsRememberedUntilItPassesOrIsRecorded() {
    breakOn("*/2.sh");
    ws.run("check").exits(1);
    assertThat(ws.run("causes").err()).contains("2 specs failed a check since", "causes --last");
    assertThat(ws.run("run", "--failed", "--list").err()).contains("check --failed");
    assertThat(ws.run("causes", "--last").out()).contains("    2  DIFF");
    ws.run("report", "--last", "--badge", "b.svg").exits(0);
    assertThat(ws.read("b.svg")).contains("(3/5)");
    breakOn("*/b/2.sh");
    assertThat(ws.run("check", "a").exits(0).out()).contains("The rest were not checked.");
    runs();
    ws.run("check", "--failed").exits(1);
    assertThat(runs()).containsOnly("b/2");
    ws.run("run", "b").exits(0);
    assertThat(ws.run("causes").err()).isEmpty();
    breakOn("*/[bc]/*");
    assertThat(ws.run("check", "--failed").exits(1).err()).contains("all of them are checked");
  }

  @Test
  void acceptWritesWhatRunWouldAndRunsNothing() {
    ws.run("accept").refuses("no log of a finished check");
    breakOn("*/2.sh");
    ws.shell("mv specs/c/1.sh specs/c/new.sh");
    ws.run("check").exits(1);
    runs();
    ws.run("accept", "a").exits(0);
    assertThat(ws.rows())
        .filteredOn(row -> row.contains("DIFF"))
        .singleElement()
        .asString()
        .startsWith("a/2.sh");
    assertThat(ws.run("accept").exits(0).out())
        .contains("3 rows moved (1 regressed, 1 new, 1 gone)");
    assertThat(runs()).isEmpty();
    String accepted = ws.record();
    ws.run("gate", "record").exits(0);
    ws.run("run").exits(0);
    assertThat(ws.record()).isEqualTo(accepted);
  }

  @ParameterizedTest
  @CsvSource({"lang,subject", "src/lang.sh,sources", "specs/a/1.sh,suite", "specsweep.toml,config"})
  void acceptRefusesRowsThatMayNoLongerHold(String file, String part) {
    String before = ws.record();
    breakOn("*/2.sh");
    ws.run("check").exits(1);
    ws.shell("echo '# more' >> " + file);
    ws.run("accept").refuses("the " + part + " changed");
    assertThat(ws.record()).isEqualTo(before);
  }

  @Test
  void acceptLeavesAnUnstableRow() {
    breakOn("*/b/2.sh");
    ws.spec("a/1.sh", "echo >> OUTSIDE/count; wc -l < OUTSIDE/count", "");
    ws.run("check").exits(1);
    assertThat(ws.run("accept", "--json").exits(1).json().at("/unstable/0").asText())
        .isEqualTo("a/1.sh");
    assertThat(ws.rows()).contains("a/1.sh\tMATCH").anyMatch(row -> row.startsWith("b/2.sh\tDIFF"));
  }

  @Test
  void aPreviewShowsMovesAndNeverPasses() {
    String before = ws.record();
    assertThat(ws.run("check", "--cpu", "10s", "--junit", "out.xml").exits(2).out())
        .contains("Preview: no row moved");
    assertThat(ws.read("out.xml")).contains("failures=\"1\"");
    ws.run("accept").refuses("preview");
    ws.run("check", "--cpu", "25s").exits(0);
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            + "version = ['echo', '2']\n[[override]]\nmatch = 'a'\ncpu = '1m'\n");
    ws.run("check").refuses("--preview");
    assertThat(
            ws.run("check", "--preview", "--allow-improved", "--json")
                .exits(2)
                .json()
                .get("ok")
                .asBoolean())
        .isFalse();
    ws.spec("a/1.sh", "while :; do :; done", "");
    assertThat(ws.run("check", "--cpu", "100ms").exits(1).out()).contains("MATCH -> SLOW");
    assertThat(ws.record()).isEqualTo(before);
  }

  @Test
  void blessingTheSubjectShowsAndStoresOnlyWhatItContradicts() {
    ws.set("suite", "format = 'expect'");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            + "[[expect.comment]]\npattern = '# expect: (.*)'\nstdout = '$1'\n");
    ws.run("bless").exits(0);
    ws.spec("comment.sh", "echo 1 # expect: 2");
    ws.spec("crash.sh", "kill -SEGV $PPID $$");
    ws.spec("a/1.sh", "echo; echo 'line 7' >&2");
    ws.write("specs/a/1.err", "line \\d+\n");
    breakOn("*/b/2.sh");
    assertThat(ws.run("bless", "--from", "subject").exits(1).out())
        .contains(
            "replaced     b/2.out\n  @@ -1,1 +1,2 @@\n  +wrong\n",
            "not blessed  comment.sh",
            "not blessed  crash.sh  SIGSEGV",
            "1 sidecar changed");
    assertThat(List.of(ws.read("specs/b/2.out"), ws.read("specs/a/1.err")))
        .containsExactly("wrong\n\n", "line \\d+\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sh -c 'kill -SEGV $$'; exit $? | out | exits with 139",
        "no-such-program                | out | exits with 127",
        "echo 2 # expect: 1             | exit | would hide them",
        "echo new >&2                   | err | its stderr lacks",
        "echo known                     | out | a known gap"
      })
  void blessingTheSubjectKeepsWhatItsAnswerCannotReplace(String spec, String sidecar, String why) {
    ws.set("suite", "format = 'expect'");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            + "[[expect.comment]]\npattern = '# expect: (.*)'\nstdout = '$1'\n"
            + (spec.contains("known") ? "[[override]]\nmatch = 'x.sh'\nknown = 'a bug'\n" : ""));
    ws.spec("x.sh", spec);
    ws.write("specs/x." + sidecar, "0\n");
    assertThat(ws.run("bless", "--from", "subject", "x.sh").exits(1).out())
        .contains("not blessed  x.sh", why, "0 sidecars changed");
    assertThat(ws.read("specs/x." + sidecar)).isEqualTo("0\n");
  }

  @Test
  void aSubjectThatCannotStartBlessesNothing() {
    ws.run("bless").exits(0);
    ws.write("src/lang.sh", "exit 1\n");
    ws.run("bless", "--from", "subject").refuses("failed on every spec");
    assertThat(ws.read("specs/a/1.out")).isEqualTo("\n");
  }

  @Test
  void aMistypedSpecGetsASuggestionAndAPartOfANameSelects() {
    ws.spec("strings/concat.sh", "echo");
    Stream.of("strings/conct.sh", "concat.sh", "concat", "specs/strigns/concat.sh")
        .forEach(typed -> ws.run("show", typed).refuses("did you mean \"strings/concat.sh\"?"));
    ws.run("run", "strngs").refuses("did you mean \"strings\"?");
    ws.run("run", "unheard-of").refuses("after -k");
    assertThat(ws.run("run", "--list", "-k", "/2").out()).isEqualTo("a/2.sh\nb/2.sh\n");
    ws.run("check", "-k", "nothing").refuses("-k");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "Makefile|./new|[\"make\"]|[\"**/*.{c,def,h,rs}\", \"Makefile\"]",
        "Cargo.toml|target/release/new|[\"cargo\", \"build\", \"--release\"]|**/*.{c,def,h,rs}",
        "CMakeLists.txt|out/bin/new|cmake --build \\\"$0\\\"\", \"out\"]|**/CMakeLists.txt"
      })
  void initFillsInTheBuild(String file, String program, String build, String sources) {
    ws.shell(
        "rm specsweep.toml; rm build.sh src/*; touch src/a.c src/a.o src/main.rs src/ops.def "
            + file);
    ws.run("init", "--suite", "specs", "--subject", program, "--reference", "sh")
        .refuses("is written");
    assertThat(ws.read("specsweep.toml")).contains(build, sources);
    ws.shell("rm specsweep.toml");
    ws.run("init", "--suite", "specs", "--subject", "sh", "--reference", "sh").exits(0);
    assertThat(ws.read("specsweep.toml")).doesNotContain("sources");
  }

  @Test
  void aSourceThatTheBuildMayMissIsWarnedOf() {
    ws.write("build.sh", "[ lang -nt src/lang.sh ] || exit 1");
    ws.shell("echo > old; touch -d '1 hour ago' old; mv old src/lang.sh");
    assertThat(ws.run("check").err()).contains("src/lang.sh was replaced after lang was built");
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("src/*", "scr/*"));
    assertThat(ws.run("check").err()).contains("scr has no file \"*.sh\"");
  }

  @Test
  void initFindsTheFilesOfAScript() {
    ws.shell("rm specsweep.toml");
    ws.run("init", "--suite", "specs", "--subject", "sh src/lang.sh", "--reference", "sh").exits(0);
    assertThat(ws.read("specsweep.toml"))
        .contains("sources = [\"**/*.sh\"]")
        .doesNotContain("build =");
  }
}

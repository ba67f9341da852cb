package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under the smallest config, no command lets a spec change the user's files. */
@Tag("slow")
class ReadOnlyHostTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private void config(String isolation, String more) {
    Needs.isolation(isolation);
    Needs.confinement(Confinement.Act.TRUNCATE);
    ws.write(
        "specsweep.toml",
        "sandbox.isolation = '%s'\nenv.set.V = '%s'\n%s%s"
            .formatted(isolation, ws.victim(), more, Workspace.CONFIG));
  }

  private void assertWhole() throws IOException {
    assertThat(ws.victim()).hasContent("keep");
    assertThat(Folders.list(ws.victim().getParent())).containsExactly(ws.victim());
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void noKindOfWriteGetsThroughInAnyCommand(String isolation) throws IOException {
    Needs.programs("perl");
    config(isolation, "");
    String attack =
        "(echo x >>$V); (: >$V); perl -e 'truncate $ENV{V}, 0'; ln $V hard && (echo x >>hard); mkdir $V.d; ln -s x $V.l;"
            + " mkfifo $V.p; mv $V moved; rm -f $V; echo $1";
    ws.spec("a.sh", attack);
    ws.write("generate", attack);
    ws.run("run").exits(0);
    ws.run("check").exits(0);
    ws.run("show", "a.sh").exits(1);
    ws.run("hunt", "--generate", "cat generate", "--tries", "1").exits(0);
    ws.run("bless").exits(0);
    assertWhole();
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void norInAnEarlierStepOrASplitCommand(String isolation) throws IOException {
    config(isolation, "split.command = ['sh', '-c', 'rm $V']\n");
    ws.spec("a.sh", "echo");
    ws.run("run").refuses("sandbox.writable");
    config(isolation, "");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replaceFirst(
                "command = .*",
                "steps = [{ name = 'a', command = ['sh', '-c', 'rm \\$V'] }, { name = 'b', command = ['echo'] }]"));
    ws.run("run").exits(0);
    assertWhole();
  }

  /** The spec is harmless with its second line, and no cut of it can name another file. */
  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void reduceCanCutAwayAGuard(String isolation) throws IOException {
    config(isolation, "");
    ws.environment.put("V", ws.victim().toString());
    ws.spec("a.sh", "out=$V\nout=log\necho $1 >\"$out\"\necho $1");
    assertThat(ws.run("reduce", "a.sh", "--repeat", "1").exits(0).out()).doesNotContain("out=");
    ws.run("reduce", "a.sh", "--repeat", "1", "--test", "cd {tmp}; (echo x >>$V); sh {spec}")
        .exits(0);
    assertWhole();
  }

  @Test
  void aDebuggersRunIsConfinedAndLeavesTheSuiteAlone() throws IOException {
    config("private", "");
    ws.spec("a.sh", "(echo x >>$V) 2>&-; echo x >left || exit 3");
    ws.run("show", "a.sh", "--under", "env").exits(0);
    assertWhole();
    assertThat(ws.path("specs/left")).doesNotExist();
  }

  @Test
  void aMutantStaysSealedWhateverTheConfigSays() throws IOException {
    Needs.privateViews();
    config("shared", "sandbox.host = 'writable'\n");
    ws.spec("a.sh", "echo");
    String file = "found/mutant-diff-12345678.sh";
    ws.write(file, "echo x >>$V\necho $1\n");
    ws.run("show", "--file", file).exits(1);
    ws.run("reduce", "--file", file, "--repeat", "1").exits(0);
    ws.run("show", "--file", file, "--under", "env").refuses("mutated");
    assertWhole();
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void ordinaryWritesAndThoseThatTheConfigAllowsStillWork(String isolation) {
    config(isolation, "");
    ws.spec(
        "a.sh",
        "set -e; echo 1 >here; echo 2 >$HOME/h; echo 3 >/dev/null; mkdir d; mv here d; mv $HOME/h d; f=$(mktemp -p /tmp); cat d/* $f >/dev/stdout; rm $f",
        "2\n1");
    ws.allMatch(1);
    ws.spec("a.sh", "printf x >>$V; echo", "");
    for (String key :
        List.of(
            "writable = '" + ws.victim().getParent() + "'",
            "writable = '" + ws.victim() + "'",
            "host = 'writable'")) {
      config(isolation, "sandbox." + key + "\n");
      assertThat(ws.run("run").exits(0).out()).doesNotContain("refused");
    }
    assertThat(ws.victim()).hasContent("keepxxx");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aRunCannotSignalAStranger(String isolation) {
    Needs.confinement(Confinement.Act.SIGNAL);
    config(isolation, "");
    Process stranger = ws.start("exec sleep 60").process();
    ws.spec("a.sh", "sleep 60 & kill $! && ! kill " + stranger.pid() + " 2>&- && echo", "");
    ws.allMatch(1);
    assertThat(stranger.isAlive()).isTrue();
  }

  @Test
  void aRefusalGivesOneRowInBothModesAndNamesTheKey() {
    Needs.programs("python3", "ruby", "node", "lua5.4");
    List<String> writes =
        List.of(
            "echo >>$V",
            "python3 -c 'import os; open(os.environ[\"V\"], \"w\")'",
            "ruby -e 'File.write(ENV[\"V\"], 1)'",
            "node -e 'fs.writeFileSync(process.env.V, \"\")'",
            "lua5.4 -e 'print(io.open(os.getenv\"V\", \"w\"))'");
    for (int i = 0; i < writes.size(); i++) {
      ws.spec(i + ".sh", writes.get(i), "");
    }
    List<String> records = new ArrayList<>();
    for (String isolation : List.of("private", "shared")) {
      config(isolation, "");
      assertThat(ws.run("run").exits(0).out()).contains("0.sh and 4 more", "sandbox.writable");
      assertThat(ws.run("show", "0.sh").exits(1).out()).contains("sandbox.writable");
      records.add(ws.record());
    }
    assertThat(records.get(0)).isEqualTo(records.get(1));
    assertThat(ws.rows()).allMatch(row -> row.contains("ermission denied"));
  }

  @Test
  void aWritableHostIsNamedInTheHeader() {
    config("shared", "");
    ws.spec("a.sh", "echo");
    ws.allMatch(1);
    config("shared", "sandbox.host = 'writable'\n");
    ws.run("check").refuses("# sandbox.host: writable");
    ws.allMatch(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.out", "a.exit", "a.stderr", "a.sh.out"})
  void blessKeepsAFixtureWithASidecarsName(String fixture) {
    ws.config("[compare]\nstreams = ['stdout', 'stderr']\n");
    ws.spec("a.sh", "wc -l <" + fixture);
    ws.spec("b.sh", "echo 1");
    ws.write("specs/" + fixture, "precious\n");
    ws.run("bless").refuses(fixture, "format = \"expect\"");
    assertThat(ws.read("specs/" + fixture)).isEqualTo("precious\n");
    assertThat(ws.path("specs/b.out")).doesNotExist();
  }

  @Test
  void blessReplacesWhatItWroteUntilSomeoneEditsThat() {
    ws.config("");
    for (String answer : List.of("1", "2")) {
      ws.spec("a.sh", "echo " + answer);
      ws.run("bless").exits(0);
      assertThat(ws.read("specs/a.out")).isEqualTo(answer + "\n");
    }
    ws.write("specs/a.out", "mine\n");
    ws.run("bless").refuses("a.out");
  }

  @ParameterizedTest
  @CsvSource({"record/specs.tsv,run", "s/output/mine.txt,run --shard 1/1 --out s"})
  void aSweepKeepsAFileOfTheUsersAmongItsOwn(String file, String line) {
    String[] command = line.split(" ", -1);
    ws.config("[record]\nspecs = true\n");
    ws.spec("a.sh", "echo $1");
    ws.run(command).exits(0);
    ws.run(command).exits(0);
    ws.write(file, "mine\n");
    ws.run(command).refuses(file.contains("specs") ? "not specsweep's" : "other files");
    assertThat(ws.read(file)).isEqualTo("mine\n");
  }

  @Test
  void aWrongTableOfErrorsIsStillADiff() {
    ws.config("");
    ws.spec("a.sh", "echo Permission denied", "Read-only file system");
    ws.run("show", "a.sh").exits(1);
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.text.TextFiles;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchIT {
  @RegisterExtension final Workspace ws = new Workspace();

  private Launched watch;
  private int read;

  @BeforeEach
  void aBuiltInterpreter() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace(
                "[\"sh\", \"{spec}\", \"subject\"]",
                "['bin/lang', '{spec}']\nbuild = ['sh', 'build.sh']\nsources = 'src/**/*.sh'")
            + "version = ['echo', '1']\n");
    ws.write(
        "build.sh",
        "cat $(find src -name '*.sh' | sort -r) > all && sh -n all && mkdir -p bin && { echo '#!/bin/sh'; cat all; } > bin/lang && chmod +x bin/lang\n");
    ws.write("src/a.sh", "sh \"$1\" subject\n");
    ws.spec("a/one.sh", "echo 1");
    ws.spec("a/reads.sh", "cat a/data; ls a", "data\ndata\none.sh\nreads.sh");
    ws.write("specs/a/data", "data\n");
    ws.run("run").exits(0);
  }

  private static String text(Path file) {
    return TextFiles.bytes(file);
  }

  /** Waits for these texts, in their order, in what it has printed since the last call. */
  private void sees(String... texts) {
    for (String wanted : texts) {
      try {
        Workspace.await(
            wanted, Duration.ofSeconds(30), () -> text(watch.out()).indexOf(wanted, read) >= 0);
      } catch (AssertionError e) {
        throw new AssertionError(text(watch.out()).substring(read), e);
      }
      read = text(watch.out()).indexOf(wanted, read) + wanted.length();
    }
  }

  @ParameterizedTest
  @CsvSource({"private,0", "shared,1"})
  void itFollowsEachKindOfChangeAndNeverWritesTheRecord(String isolation, String portable) {
    Needs.programs("git");
    Needs.isolation(isolation);
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml") + "[sandbox]\nisolation = '" + isolation + "'\n");
    ws.shell(
        "git init -q; git add src specs record *.toml; git -c user.name=test -c user.email=test@example.invalid commit -qm one");
    String record = ws.record();
    watch = ws.start("SPECSWEEP_PORTABLE=" + portable + " exec $SPECSWEEP watch 2>&1");
    sees("Passed", "Waiting");
    ws.shell("{ echo 'echo bug'; cat src/a.sh; } > src/a.sh~; mv src/a.sh~ src/a.sh");
    sees("src/a.sh changed", "regressed  a/", "Failed: 2 rows", "Waiting");
    ws.write("src/a.sh", "if then\n");
    sees("subject.build", "Waiting");
    ws.shell("git checkout -q src");
    sees("Passed", "Waiting");
    ws.write("src/new/folder.sh", "exit 3\n");
    sees("got 3", "Waiting");
    assertThat(text(watch.out())).as("what a build wrote is no change").doesNotContain("bin/lang");
    ws.shell("rm -r src/new bin");
    sees("Passed", "Waiting");
    ws.shell("touch specs/a/.one.sh.swp; for i in 2 3 4 5; do echo echo $i > specs/a/one.sh; done");
    sees("unmoved    a/one.sh  MATCH", "Passed", "Waiting");
    ws.shell("rm specs/a/.one.sh.swp; echo other > specs/a/data");
    sees("got \"other\"", "Waiting");
    ws.shell("echo echo one > specs/a/one.sh.tmp; mv specs/a/one.sh.tmp specs/a/one.sh");
    sees("unmoved    a/one.sh  MATCH", "Waiting");
    ws.write("specs/a/data.orig", "a fixture\n");
    sees("stdout, 2 lines", "Waiting");
    ws.shell("touch specs/a/a~ && mv specs/a/data.orig specs/a/b~");
    sees("stdout, 3 lines", "Waiting");
    ws.shell("rm specs/a/?~; echo echo one > specs/a/one.sh");
    sees("stdout, 1 line", "Waiting");
    ws.shell("git checkout -q specs; mv specs/a/one.sh specs/a/two.sh");
    sees("(1 regressed, 1 new, 1 gone)", "Waiting");
    ws.shell("mv specs/a/two.sh specs/a/one.sh; mkdir specs/b; echo echo > specs/b/new.sh");
    sees("(1 new)", "Waiting");
    ws.shell("echo : > $OUTSIDE/linked; ln -s $OUTSIDE/linked src/z.sh");
    sees("(1 new)", "Waiting");
    ws.shell("echo 'exit 5' > $OUTSIDE/linked");
    sees("got 5", "Waiting");
    ws.shell("rm src/z.sh");
    sees("(1 new)", "Waiting");
    ws.shell("echo 'exit 4' >> bin/lang");
    sees("got 4", "Waiting");
    ws.shell("echo '[oops' >> specsweep.toml");
    sees("not valid TOML", "Waiting");
    ws.shell("git checkout -q specsweep.toml");
    sees("(1 new)", "Waiting");
    assertThat(ws.record()).isEqualTo(record);
    ws.shell("SPECSWEEP_PORTABLE=" + portable + " $SPECSWEEP accept");
    sees("Passed", "Waiting");
    assertThat(text(watch.out()))
        .as("accept starts no round")
        .doesNotContain("verdicts.tsv changed");
    watch.signal("TERM");
    watch.finish().exits(143);
  }

  @Test
  void aLoopIsNamedAndGivenUpAtTheNextSave() {
    ws.tagRuns();
    ws.write(
        "build.sh",
        "echo \"# $$\" > src/stamp.sh; " + ws.read("build.sh").replace("'*.sh'", "a.sh"));
    watch = ws.start("exec $SPECSWEEP watch 2>&1");
    sees("src/stamp.sh changes during each build", "Passed", "Waiting");
    ws.write("src/a.sh", "case $1 in */one.sh) sleep 500 ;; esac; sh \"$1\" subject\n");
    sees("overdue    a/one.sh is still running");
    ws.write("src/a.sh", "sh \"$1\" subject\n");
    sees("Passed", "Waiting");
    assertThat(ws.survivors()).isEmpty();
  }

  @Test
  void aCheckShowsMovesAsTheyComeAndCountsThemAfterAnInterrupt() {
    ws.write("src/a.sh", "case $1 in */reads.sh) sleep 500 ;; esac; echo wrong\n");
    watch = ws.start("cd specs/a; exec $SPECSWEEP check . -j 1 2>&1");
    sees("regressed  a/one.sh", "overdue    a/reads.sh");
    watch.signal("TERM");
    sees("So far, in 1 of 2 specs: 1 row moved (1 regressed).");
    watch.finish().exits(143);
    assertThat(ws.run("causes").err()).contains("1 spec failed a check");
  }

  @Test
  void onATerminalItTakesKeysAndLeavesTheTerminalAsItWas() {
    Needs.programs("tmux", "stty");
    assertThat(
            ws.shell(
                """
        t() { tmux -S $OUTSIDE/socket "$@"; }
        shows() { n=0; until t capture-pane -p -J | tr '\\n' ' ' | grep -q -e "$1"; do [ $((n += 1)) -lt 600 ] || { t capture-pane -p; exit 1; }; sleep 0.05; done; }
        trap 't kill-server' EXIT
        t new-session -d -x 100 -y 60 'trap : INT; stty -g > before; for i in 1 2; do $SPECSWEEP watch; echo "exit $?"; stty -g | cmp - before && echo "sane $i"; done; sleep 60'
        shows 'q to quit'
        t resize-window -x 50 -y 60
        t send-keys a
        shows 'round 2.*q to quit'
        echo 'echo new' > specs/new.sh
        shows '1 new.*q to quit'
        t send-keys r
        shows 'Wrote record.*Passed.*q to quit'
        t send-keys q
        shows 'Wrote record[^-]*exit 0 sane 1.*q to quit'
        t send-keys C-c
        shows 'exit 130 sane 2'
        echo done
        """))
        .isEqualTo("done\n");
  }

  @Test
  void aFileThatIsSavedDuringBuildAfterBuildIsStillBuilt() {
    ws.write(
        "build.sh",
        ws.read("build.sh")
            + "if [ -e $OUTSIDE/slow ]; then touch $OUTSIDE/in; until [ -e $OUTSIDE/out ]; do sleep 0.01; done; rm $OUTSIDE/out; fi\n");
    watch = ws.start("exec $SPECSWEEP watch 2>&1");
    sees("Passed", "Waiting");
    ws.shell(
        """
     touch $OUTSIDE/slow; echo >> src/a.sh
     for save in 1 2 3 4; do
       until [ -e $OUTSIDE/in ]; do sleep 0.01; done; rm $OUTSIDE/in
       [ $save = 4 ] && { rm $OUTSIDE/slow; echo 'exit 9' >> src/a.sh; } || echo >> src/a.sh
       touch $OUTSIDE/out
     done
     """);
    sees("got 9");
  }
}

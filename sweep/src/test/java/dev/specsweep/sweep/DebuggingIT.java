package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DebuggingIT {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void gdbStopsAtTheCrashOfACompiledCaseAndOutlivesCtrlC() {
    Needs.programs("gdb", "tmux");
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "*.c", want = "pass", stdin = "{spec}.in" }
        split.at = '^// (.*)'
        subject.steps = [{ name = "compile", command = ["cc", "-g", "{spec}", "-o", "{tmp}/a.out"] }, { name = "run", command = ["{tmp}/a.out", "it's here"] }]
        """);
    ws.write("specs/a.c.in", "x");
    ws.spec(
        "a.c",
        "#include <stdio.h>\n// fine\nint main(void) {}\n// crash\nint store(int *p, int c, char *word) { return *p = c; }\nint main(int n, char **v) { return store(0, getchar(), v[1]); }");
    assertThat(
            ws.shell(
                """
        t() { tmux -S $OUTSIDE/socket "$@"; }
        shows() { n=0; until t capture-pane -p -J | tr '\\n' ' ' | grep -q -e "$1"; do [ $((n += 1)) -lt 600 ] || { t capture-pane -p; exit 1; }; sleep 0.05; done; }
        trap 't kill-server' EXIT
        t new-session -d -x 200 -y 100 'trap : INT; $SPECSWEEP show a.c::crash --under "gdb -q -ex run"; echo "exit $?"; sleep 60'
        shows '(gdb)'
        t send-keys C-c
        shows Quit
        t send-keys 'quit 7' Enter y Enter
        shows 'exit 7'
        t capture-pane -p -J
        """))
        .contains("CRASH SIGSEGV", "store (p=0x0, c=120, word=", "\"it's here\") at");
    assertThat(ws.shell("$SPECSWEEP show a.c::fine --step compile --under echo"))
        .contains("cc -g ", "/a.c -o ");
    ws.run("show", "a.c::fine", "--under", "no-such-tool").refuses("--under");
  }

  @Test
  void aToolGetsTheRunsFolderAndEnvironmentAndTheScenarioThatFailed() {
    Needs.programs("duk");
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = 'test/*.js', format = 'test262', cwd = 'spec' }\nsubject = { command = ['duk'], env.MODE = 'jit' }\n");
    ws.spec("harness/sta.js", "");
    ws.spec(
        "harness/assert.js",
        "var assert = { sameValue: function (a, b) { if (a !== b) throw new Error('no'); } };");
    ws.spec("test/a.js", "undeclared = 1;");
    Reply reply =
        ws.start(
                "SECRET=1 $SPECSWEEP show test/a.js --under 'sh -c \"pwd; echo $MODE $SECRET; head -n 1 $2; exit 5\" -'")
            .finish()
            .exits(5);
    assertThat(reply.out()).endsWith("specs/test\njit\n\"use strict\";\n");
  }
}

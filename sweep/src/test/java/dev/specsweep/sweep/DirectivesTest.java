package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Specs that say how they are run: by flags, commands and scenarios. */
class DirectivesTest {
  private static final String RUN =
      """
      [suite.substitutions]
      "%s" = "{spec}"
      "%t" = "{tmp}/t"
      [[override]]
      when = 'RUN: (.*)'
      run = "$1"
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  private void lit(String isolation) {
    Needs.programs("bash");
    ws.config(isolation, RUN);
    ws.set("suite", "want = 'pass'");
  }

  @Test
  void linesAddUpInTheirOrderAndChangeNoHeader() {
    ws.expectConfig(
        """
        [[override]]
        args = ["first"]
        [[override]]
        when = '^# flags: (.*)'
        args = "$1"
        [[override]]
        when = '^# flag (.*)'
        args = ["$1"]
        [[expect.comment]]
        pattern = '^# env: (.*)'
        env = "$1"
        """);
    String program = "printf '%s|' \"$@\" \"$A\"";
    ws.spec(
        "a.sh",
        "# flags: -a 'b c'\r\n# flag d e\n# flags: $0 {spec.name}\n# env: A=x=y\n" + program);
    ws.write("specs/a.out", "subject|first|-a|b c|d e|$0|a.sh|x=y|");
    ws.allMatch(1);
    assertThat(ws.run("show", "a.sh").exits(0).out())
        .contains("line 2 gives args: # flag d e", "line 4 gives env");
    ws.spec("a.sh", "# flags: other\n" + program);
    assertThat(ws.run("check").exits(1).out()).contains("1 regressed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "cpu = '$1'|soon|cpu",
        "args = '$1'|'open|args",
        "env = '$1'|A|env",
        "scenarios = '$1'|a/b|scenarios",
        "scenario = '$1'|none|scenario",
        "want = '$1'|reject:x|want"
      })
  void aBadValueFailsItsSpecAlone(String key, String value, String named) {
    ws.config("[[override]]\nwhen = '^# say (.*)'\n" + key + "\n");
    ws.spec("good.sh", "echo");
    ws.spec("bad.sh", "echo\n# say " + value);
    assertThat(ws.sweptRow("bad.sh")).startsWith("DIFF\tbad directive at line 2: " + named + ": ");
    assertThat(ws.rows()).contains("good.sh\tMATCH");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "cpu = 'soon'|override.cpu",
        "args = '$2'|names a group",
        "exit = 1|only the expect format",
        "known = 'x', scenario = 'a'|whole spec"
      })
  void aBadOverrideIsRefused(String keys, String message) {
    ws.config("[[override]]\nwhen = '(x)'\n" + keys.replace(", ", "\n") + "\n");
    ws.spec("a.sh", "echo");
    ws.run("run").refuses(message);
  }

  @Test
  void knownGapsTagsAndLimitsCanBeStated() {
    ws.config(
        """
        [[override]]
        when = '^# XFAIL: (.*)'
        known = "$1"
        tags = "xfail"
        [[override]]
        when = '^# output: (.*)'
        output = "$1"
        [[override]]
        when = 'nowhere'
        skip = "no"
        """);
    ws.spec("a.sh", "# XFAIL: not yet\necho $1");
    ws.spec("b.sh", "# output: 1K\n[ $1 = reference ] || seq 2000");
    Reply run = ws.run("run").exits(0);
    assertThat(run.out() + run.err()).contains("no line of any spec matches \"nowhere\"");
    assertThat(ws.rows().get(1)).isEqualTo("b.sh\tSTOPPED\toutput");
    assertThat(ws.run("causes").exits(0).out()).contains("not yet");
    assertThat(ws.run("run", "--list", "--tag", "xfail").exits(0).out()).isEqualTo("a.sh\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void runLinesAreStepsAndKeepAPathOneWord(String isolation) {
    lit(isolation);
    ws.spec(
        "it's \"a\" $b.sh",
        """
        # RUN: cp %s %t
        # RUN: cmp "%s" \\
        # RUN:   '%t' && test "$(cat %s)" = "$(cat "%s")"
        # RUN: not false && test {program} -ef "$(command -v sh)"
        # RUN: yes | head -1; test -z "$BASH_ENV"
        """
            .replace("yes | head -1", "(yes || true) | head -1"));
    ws.spec("early.sh", "# RUN: true\n# RUN: echo error: no >&2; false | cat\n# RUN: true");
    ws.spec("last.sh", "# RUN: true\n# RUN: exit 3");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "early.sh\tDIFF\tstep run-2: exit, got 1, want 0: error: no\tstep",
            "it's \"a\" $b.sh\tMATCH",
            "last.sh\tDIFF\tstep run-2: exit, got 3, want 0\texit");
    assertThat(ws.run("show", "early.sh").exits(1).out())
        .contains("run-2 is: echo error", "pipefail");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CRASH",
        "CRASH | false",
        "CRASH | cat; true",
        "true | CRASH",
        "not CRASH",
        "not CRASH | cat",
        "echo $(CRASH)",
        "cat <(CRASH)",
        "(CRASH; true)",
        "CRASH & wait $!",
        "CRASH || true"
      })
  void aCrashAnywhereInALineIsACrash(String line) {
    ws.spec("a.sh", "# RUN: " + line.replace("CRASH", "sh %s") + "\nkill -SEGV $$");
    for (String isolation : List.of("private", "shared")) {
      lit(isolation);
      assertThat(ws.sweptRow("a.sh")).isEqualTo("CRASH\tSIGSEGV in step run-1");
    }
  }

  @Test
  void toFailAtAnEarlierLineIsWorse() {
    lit("auto");
    ws.spec("a.sh", "# RUN: true\n# RUN: false\n# RUN: true");
    ws.run("run").exits(0);
    ws.spec("a.sh", "# RUN: false\n# RUN: false\n# RUN: true");
    ws.run("check", "--allow-improved").exits(1);
    ws.spec("a.sh", "# RUN: true\n# RUN: true\n# RUN: false");
    ws.run("check", "--allow-improved").exits(0);
  }

  @Test
  void eachSideRunsTheLinesWithItsOwnPrograms() {
    ws.write(
        "specsweep.toml",
        "suite.root = 'specs'\nsuite.include = '*.sh'\nsubject.command = ['new/cc']\nreference.command = ['old/cc']\n"
            + RUN);
    ws.shell(
        "for side in new old; do mkdir $side; printf '#!/bin/sh\\necho '$side >$side/tool; cp $side/tool $side/cc; chmod +x $side/*; done");
    ws.spec("a.sh", "# RUN: tool; {program}");
    assertThat(ws.sweptRow("a.sh")).startsWith("DIFF\tstdout, 2 lines: got \"new\", want \"old\"");
  }

  @Test
  void reduceDropsWholeRunLinesAndCutsNone() {
    lit("auto");
    String needed = "# RUN: sh %s one two SEGV\n";
    ws.spec("a.sh", "# RUN: true\n" + needed + "echo 1\nkill -$3 $$\necho 2");
    assertThat(ws.run("reduce", "a.sh", "--json").exits(0).json().get("text").asText())
        .contains(needed.substring(2))
        .doesNotContain("true", "echo");
  }

  @Test
  void scenariosGiveOneRowThatNamesEachFailure() {
    ws.config(
        """
        [[override]]
        scenarios = ["O0", "O2", "Os"]
        args = "-{scenario}"
        [[override]]
        when = '^# (\\w+) skips'
        scenario = "$1"
        skip = "no"
        """);
    ws.spec(
        "a.sh",
        "case $1$2 in subject-O2) echo wrong;; subject-Os) kill -SEGV $$;; *) echo right;; esac");
    ws.spec("b.sh", "# O2 skips\n[ $1$2 != subject-O2 ]");
    ws.run("run", "-j", "1").exits(0);
    assertThat(ws.rows())
        .containsExactly("a.sh\tCRASH\tSIGSEGV (Os)\tO2 stdout 1; Os crash", "b.sh\tMATCH");
    ws.run("check", "-j", "6").exits(0);
    assertThat(ws.run("show", "a.sh").exits(1).out())
        .contains(
            "subject in Os: SIGSEGV", "subject in O0  MATCH", "subject -O2 <", "reference -O0 <");
    ws.run("report", "--html", "page.html").exits(0);
  }

  @Test
  void aReportedCaseHasOneRowForAllScenarios() {
    ws.config(
        "[cases]\nprotocol = 'tap'\n[[override]]\nscenarios = 'jit plain'\nargs = '{scenario}'\n");
    ws.spec("a.sh", "echo 1..2; echo ok - a; [ $1$2 = subjectjit ] && printf 'not '; echo ok - b");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "a.sh\tDIFF\tjit: cases\tjit cases",
            "a.sh::a\tMATCH",
            "a.sh::b\tDIFF\tjit: not ok\tjit fails");
  }

  @Test
  void commentsAndSnapshotsHoldInTheirScenarios() {
    ws.expectConfig(
        """
        [expect.snapshots]
        stderr = ".{scenario}.stderr"
        "{tmp}/out" = ".{scenario}.fixed"
        [[expect.comment]]
        pattern = '^# \\[(.*)\\] prints (.*)'
        scenario = "$1"
        stdout = "$2"
        [[override]]
        exit = [0, 1]
        args = "{scenario}"
        [[override]]
        when = '^# revisions: (.*)'
        scenarios = "$1"
        """);
    ws.spec(
        "a.sh",
        "# revisions: x y\n# [x] prints 1\n[ $2 = y ] || { echo 1; exit; }\necho 'a.*' >&2; echo b >$TMPDIR/out; exit 1");
    ws.spec("b.sh", "echo c >&2");
    ws.spec("c.sh", "true");
    ws.write("specs/c.stderr", "stale\n");
    ws.run("run").exits(0);
    assertThat(ws.rows()).allMatch(row -> row.contains("\tDIFF\t"));
    ws.run("bless", "--from", "subject").exits(0);
    assertThat(ws.shell("ls specs").lines())
        .containsExactly("a.sh", "a.y.fixed", "a.y.stderr", "b.sh", "b.stderr", "c.sh");
    ws.allMatch(3);
    ws.write("specs/a.y.fixed", "other\n");
    assertThat(ws.sweptRow("a.sh"))
        .isEqualTo("DIFF\ty: {tmp}/out, 1 line: got \"b\", want \"other\"\ty {tmp}/out 1");
    assertThat(ws.run("show", "a.sh").exits(1).out()).contains("expected {tmp}/out", "-other");
  }

  @Test
  void scenariosThatShareASidecarMustAgreeToBeBlessed() {
    ws.expectConfig("[[override]]\nscenarios = 'x y'\nargs = '{scenario}'\n");
    ws.spec("same.sh", "echo 1");
    ws.spec("other.sh", "echo $2");
    assertThat(ws.run("bless").exits(1).out()).contains("share a sidecar");
    assertThat(ws.shell("ls specs").lines()).containsExactly("other.sh", "same.out", "same.sh");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aWrittenFileIsAStream(String isolation) {
    ws.config(
        isolation, "[compare]\nstreams = ['stdout', '{tmp}/out.s']\n[limits]\noutput = '10K'\n");
    ws.set("reference", "version = ['echo', '1']");
    ws.spec("differs.sh", "printf '1\\n%s\\n' $1 >$TMPDIR/out.s");
    ws.spec("huge.sh", "[ $1 = reference ] && echo || seq 9000 >$TMPDIR/out.s");
    ws.spec(
        "link.sh",
        "[ $1 = reference ] && cat /etc/passwd | head -1 >$TMPDIR/out.s || ln -s /etc/passwd $TMPDIR/out.s");
    ws.spec("none.sh", "true");
    ws.spec("same.sh", "echo $TMPDIR >$TMPDIR/out.s");
    ws.run("run").exits(0);
    assertThat(ws.rows().get(2)).contains("got nothing");
    assertThat(ws.rows())
        .contains(
            "differs.sh\tDIFF\t{tmp}/out.s, 1 line: got \"subject\", want \"reference\"\t{tmp}/out.s 2",
            "huge.sh\tSTOPPED\toutput",
            "none.sh\tSKIP\treference tested nothing",
            "same.sh\tMATCH");
    ws.run("check").exits(0);
  }

  @Test
  void mergedStreamsKeepTheirOrderAndTheirCrashes() {
    ws.expectConfig("[compare]\nmerge = true\n");
    ws.spec("a.sh", "echo 1; echo 2 >&2; echo 3");
    ws.write("specs/a.out", "1\n2\n3\n");
    ws.spec("b.sh", "echo ==1==ERROR: AddressSanitizer: heap-use-after-free >&2");
    ws.write("specs/b.out", "");
    assertThat(ws.sweptRow("b.sh")).startsWith("CRASH");
    assertThat(ws.rows()).contains("a.sh\tMATCH");
    assertThat(ws.run("show", "a.sh").out()).contains("2>&1)");
  }

  @Test
  void anyOfSeveralStatusesWillDo() {
    ws.expectConfig(
        "[[expect.comment]]\npattern = '# fails'\nexit = [1, 5]\n[expect.sections]\nline = '^## (?P<name>\\w+): (?P<text>.*)'\nparts = { status = 'exit', out = 'stdout', do = 'run' }\n");
    ws.spec("comment.sh", "exit 5 # fails");
    ws.spec("section.sh", "## status: 2, 3\n## out: 4\n## do: bash {spec}\necho $LINENO; exit 3");
    ws.spec("sidecar.sh", "exit 4");
    ws.write("specs/sidecar.exit", "0 5\n");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "comment.sh\tMATCH",
            "section.sh\tMATCH",
            "sidecar.sh\tDIFF\texit, got 4, want 0\texit");
  }

  @Test
  void aSplitCommandGivesTheSameKeys() {
    ws.expectConfig("[split]\ncommand = ['cat', '{spec}']\n");
    ws.spec(
        "a.sh",
        """
        {"name": "run", "run": ["echo 1 >{tmp}/a", "cat {tmp}/a; exit 5"], "stdout": "1\\n", "exit": [0, 5]}
        {"name": "slow", "text": "while :; do :; done", "cpu": "100ms", "exit": 0}""");
    ws.run("run").exits(0);
    assertThat(ws.rows()).containsExactly("a.sh::run\tMATCH", "a.sh::slow\tSLOW\tcpu");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lit", "ui"})
  void aPresetRunsItsSuiteWithoutAWarning(String preset) {
    ws.spec(
        "a.sh",
        "# RUN: sh %s y x | grep x\n: <<END\n//@ revisions: a\n//@[a] compile-flags: x\nEND\necho $2");
    ws.write("specs/a.a.stdout", "x\n");
    ws.run("init", "--preset", preset, "--suite", "specs", "--subject", "sh").exits(0);
    Reply run = ws.run("run").exits(0);
    assertThat(run.out() + run.err()).doesNotContainIgnoringCase("warning");
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH");
  }

  @Test
  void aStatusFromAnOverrideIsAnAnswer() {
    ws.expectConfig("[[override]]\nexit = 0\n[[override]]\nwhen = '# ERROR: (.*)'\nexit = '$1'\n");
    ws.spec("a.sh", "exit 3 # ERROR: 3");
    ws.spec("b.sh", "true");
    ws.allMatch(2);
  }

  @Test
  void anEmptyGroupExpectsNoFurtherDiagnostic() {
    ws.expectConfig(
        """
      [expect.diagnostics]
      pattern = '(?P<line>\\d+): (?P<message>.*)'
      [[expect.comment]]
      pattern = '# ERROR (\\w+) ?(\\w*)'
      diagnostic = ["$1", "$2"]
      """);
    ws.spec("a.sh", "echo 1: a >&2 # ERROR a\nprintf '2: b\\n2: c\\n' >&2 # ERROR b c");
    ws.allMatch(1);
  }

  @Test
  void blessHidesNoStatusThatASpecStates() {
    ws.expectConfig("[[override]]\nwhen = '# ERROR'\nexit = 1\n");
    ws.spec("a.sh", "echo # ERROR");
    assertThat(ws.run("bless", "--from", "subject").exits(1).out()).contains("how it must exit");
    assertThat(ws.shell("ls specs").lines()).containsExactly("a.sh");
  }

  @Test
  void blessTakesNoFailureThatAnEmptyProgramGetsToo() {
    ws.write(
        "specsweep.toml",
"""
suite = { root = "specs", include = "*.sh", format = "expect" }
subject.command = ["sh", "-c", "echo no toolchain >&2; exit 1", "{spec}"]
""");
    ws.spec("a.sh", "echo");
    assertThat(ws.run("bless", "--from", "subject").exits(1).out()).contains("an empty program");
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A crash is never a rejection or a pass, whatever reports it. */
class HiddenCrashTest {
  private static final Path ERRORS = Workspace.CHECKOUT.resolve("classifier/src/test/errors");
  private static final String ALONE =
      "suite = { root = 'specs', include = '*.sh'%s }\nsubject.command = ['sh', '{spec}']\n";
  private static final String BEHIND_A_SHELL = "sh -c 'kill -SEGV $$' 2>/dev/null; exit $?";

  @RegisterExtension final Workspace ws = new Workspace();

  private void prints(String spec, String sample, String redirection, int status)
      throws IOException {
    ws.write("specs/" + sample, Files.readString(ERRORS.resolve(sample + ".txt")));
    ws.spec(spec, "cat " + sample + " " + redirection + "; exit " + status);
  }

  private List<String> verdicts() {
    ws.run("run").exits(0);
    return ws.rows().stream()
        .map(row -> row.split("\t", -1)[0] + " " + row.split("\t", -1)[1])
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"reject", "either", "pass"})
  void aReportOrASignalsStatusIsACrashUnderEachWant(String want) throws IOException {
    ws.write("specsweep.toml", ALONE.formatted(", want = '" + want + "'"));
    prints("gcc.sh", "gcc-ice", ">&2", 4);
    prints("go.sh", "go-panic", ">&2", 2);
    prints("joined.sh", "go-panic", "", 2);
    prints("jvm.sh", "jvm-segv", "", 0);
    ws.spec("shell.sh", BEHIND_A_SHELL);
    ws.spec(
        "z.sh",
        "echo 'panic: no such name' >&2; echo 'a.c:1:10: fatal error: a.h: No such file' >&2; exit 1");

    assertThat(verdicts())
        .containsExactly(
            "gcc.sh CRASH",
            "go.sh CRASH",
            "joined.sh CRASH",
            "jvm.sh CRASH",
            "shell.sh CRASH",
            want.equals("pass") ? "z.sh DIFF" : "z.sh MATCH");
    assertThat(ws.rows()).contains("shell.sh\tCRASH\tSIGSEGV behind a shell");
  }

  @Test
  void aReportThatIsWantedOrTurnedOffIsNoCrash() throws IOException {
    ws.config("");
    ws.spec("fine.sh", "echo");
    prints("both.sh", "go-panic", ">&2; echo out", 2);
    ws.spec(
        "own.sh",
        "echo out; [ $1 = subject ] && cat go-panic >&2 || echo 'panic: no such name' >&2; exit 2");
    assertThat(verdicts()).contains("both.sh MATCH", "own.sh CRASH");

    ws.write("specsweep.toml", ALONE.formatted(", format = 'expect'"));
    ws.write("specs/both.out", "out\n");
    ws.write("specs/both.exit", "2\n");
    assertThat(verdicts()).contains("both.sh CRASH");
    ws.write("specs/both.err", "panic: runtime error\n");
    ws.spec("own.sh", "echo panic: boom >&2; cat go-panic >&2; exit 2");
    ws.write("specs/own.err", "panic: boom\n");
    ws.write("specs/own.exit", "2\n");
    assertThat(verdicts()).contains("both.sh MATCH", "own.sh CRASH");

    ws.write("specsweep.toml", ALONE.formatted(", want = 'reject'") + "compare.reports = false\n");
    assertThat(verdicts()).contains("both.sh MATCH");
  }

  @Test
  void aRowThatWasACrashAlreadyKeepsItsCause() throws IOException {
    ws.write("specsweep.toml", ALONE.formatted("") + "cases.protocol = 'tap'\n");
    ws.spec("fine.sh", "echo 1..1; echo ok");
    prints("early.sh", "go-panic", ">&2; echo 1..2; echo ok", 2);
    prints("late.sh", "go-panic", ">&2; echo 1..1; echo not ok", 2);
    prints("signal.sh", "jvm-segv", "; kill -ABRT $$", 0);
    ws.run("run").exits(0);

    assertThat(ws.rows())
        .contains("signal.sh\tCRASH\tSIGABRT")
        .anyMatch(row -> row.startsWith("early.sh\tCRASH\taborted after 1 of 2"))
        .anyMatch(row -> row.startsWith("late.sh\tCRASH\taborted: panic: runtime error"));
  }

  @Test
  void aSignalsStatusAfterTheLastCaseIsACrashUnlessItCountsTheFailures() {
    ws.write("specsweep.toml", ALONE.formatted("") + "cases.protocol = 'tap'\n");
    ws.spec("dies.sh", "echo 1..2; echo ok; echo not ok; " + BEHIND_A_SHELL);
    ws.spec("counts.sh", "echo 1..139; yes not ok | head -139; exit 139");

    assertThat(verdicts()).contains("dies.sh CRASH", "dies.sh::1 MATCH", "counts.sh DIFF");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "finished = '^done$'|0|CRASH", "finished = '^done$', exit = 'ignore'|0|CRASH",
            "exit = 'zero'|1|CRASH",
        "finished = '^done$'|139|MATCH", "exit = 'exact'|0|DIFF", "exit = 'ignore'|0|MATCH"
      })
  void aSignalsStatusDoesNotPassForAnEnd(String compare, int reference, String verdict) {
    ws.write("specsweep.toml", "compare = { " + compare + " }\n" + Workspace.CONFIG);
    ws.spec("a.sh", "echo done; [ $1 = reference ] && exit " + reference + "; " + BEHIND_A_SHELL);

    assertThat(verdicts()).containsExactly("a.sh " + verdict);
  }

  @ParameterizedTest
  @ValueSource(strings = {"python3 lang.py", "./lang.py", "./wrapper"})
  void initMakesAPythonSubjectsOwnExceptionACrash(String subject) {
    Needs.programs("python3");
    ws.write(
        "lang.py", "#!/usr/bin/env python3\nimport sys\nprint(int(open(sys.argv[1]).read()))\n");
    ws.write("wrapper", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/lang.py\" \"$@\"\n");
    ws.shell("chmod +x lang.py wrapper");
    ws.spec("a.x", "1");
    ws.spec("b.x", "one");
    ws.run("init", "--suite", "specs", "--subject", subject, "--reference", "cat").exits(0);

    assertThat(verdicts()).containsExactly("a.x MATCH", "b.x CRASH");
  }

  @Test
  void initMakesAJavaSubjectsOwnExceptionACrash() {
    ws.write(
        "Lang.java",
        "class Lang { public static void main(String[] spec) { System.out.println(spec[1]); } }\n");
    ws.spec("a.x", "1");
    ws.write("specs/a.out", "1\n");
    ws.run(
        "init",
        "--preset",
        "expect",
        "--suite",
        "specs",
        "--subject",
        System.getProperty("java.home") + "/bin/java Lang.java");

    assertThat(ws.run("show", "a.x").out()).contains("CRASH aborted: Exception in thread");
  }

  @Test
  void initOffersNoSuchLineForAPythonThatRunsTheSpecsItself() {
    Needs.programs("python3");
    ws.spec("a.py", "print(1)");
    ws.run("init", "--suite", "specs", "--subject", "python3 -O", "--reference", "python3")
        .exits(0);

    assertThat(ws.read("specsweep.toml")).doesNotContain("aborted");
  }
}

package dev.specsweep.sweep.command.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The config that {@code init} writes sees a bug that shows only on stderr. */
class ErrorReportsTest {
  @RegisterExtension final Workspace ws = new Workspace();

  /** A spec with a comment on its first line, which prints a text on stderr and exits. */
  private void spec(String name, String comment, String stderr, int status) {
    ws.spec(name, "# // " + comment + "\nprintf '" + stderr + "\\n' >&2; exit " + status);
  }

  private List<String> verdicts() {
    ws.run("init", "--preset", "expect", "--suite", "specs", "--subject", "sh").exits(0);
    ws.run("run").exits(0);
    return ws.rows().stream().map(row -> row.replaceAll("\\.\\w+\t(\\w+).*", " $1")).toList();
  }

  @Test
  void aChangedMessageFailsTheCheckEvenIfTheReferenceHasOtherWords() {
    ws.spec("fine.x", "echo 1");
    ws.spec("same.x", "echo 1; echo \"$message\" >&2; exit 1");
    ws.spec("worded.x", "echo \"$name: $message\" >&2; exit 1");
    ws.write("theirs", "name=theirs message=No; . \"$1\"");
    ws.write("ours", "name=ours message=No; . \"$1\"");
    ws.run("init", "--suite", "specs", "--subject", "sh ours", "--reference", "sh theirs").exits(0);
    assertThat(ws.run("run").exits(0).out()).contains("2 MATCH, 1 DIFF");

    ws.write("ours", "name=ours message=; . \"$1\"");
    assertThat(ws.run("check").exits(1).out()).contains("same.x", "worded.x", "2 rows moved");
  }

  @Test
  void aMaskForOneStreamLeavesTheOtherAloneAndIsARuleOfTheRecord() {
    String rules =
        "[compare]\nstreams = ['stdout', 'stderr']\nmasks = [{ pattern = '[a-z]+', stream = '%s' }]";
    ws.spec("err.sh", "echo $1 >&2");
    ws.spec("out.sh", "echo $1");
    ws.config(rules.formatted("stderr"));
    ws.run("run").exits(0);
    assertThat(ws.record()).contains("err.sh\tMATCH", "out.sh\tDIFF");

    ws.config(rules.formatted("stdout"));
    ws.run("check").refuses("compare.masks");
    ws.run("run").exits(0);
    assertThat(ws.record()).contains("err.sh\tDIFF", "out.sh\tMATCH");
  }

  @Test
  void loxSpecsAreHeldToTheLineOfAnErrorAndToSilenceOtherwise() {
    String runtime = "expect runtime error: No.";
    spec("benchmark/timed.lox", "", "", 1);
    spec("compile.lox", "Error at end: No.", "[line 1] Error at end: No.", 65);
    spec("compile_c.lox", "[c line 3] Error: No.", "[line 3] Error: No.", 65);
    spec("compile_java.lox", "[java line 3] Error: No.", "[line 3] Error: No.", 65);
    ws.spec("printed.lox", "echo '[line 1] in g' # // expect: [line 1] in f");
    spec("stray.lox", "", "debug", 0);
    spec("trace.lox", runtime, "No.\\n[line 1] in f()\\n[line 7] in script", 70);
    spec("trace_bare.lox", runtime, "No.\\n[line 1]", 70);
    spec("trace_lost.lox", runtime, "No.", 70);
    spec("trace_wrong.lox", runtime, "No.\\n[line 2] in f()\\n[line 1] in script", 70);
    assertThat(verdicts())
        .containsExactly(
            "compile MATCH",
            "compile_c MATCH",
            "compile_java DIFF",
            "printed DIFF",
            "stray DIFF",
            "trace MATCH",
            "trace_bare MATCH",
            "trace_lost DIFF",
            "trace_wrong DIFF");
  }

  @Test
  void aLoxInPythonIsHeldToTheCommentsForJlox() {
    Needs.programs("python3");
    ws.write("lox.py", "import sys\nprint('[line 3] Error: No.', file=sys.stderr)\nsys.exit(65)\n");
    ws.spec("a.lox", "// [java line 3] Error: No.\n// [c line 4] Error: More.");
    ws.run("init", "--preset", "expect", "--suite", "specs", "--subject", "python3 lox.py")
        .exits(0);
    ws.allMatch(1);
  }

  @Test
  void wrenSpecsAreHeldToTheSetOfLinesWithErrorsToo() {
    String runtime = "expect runtime error: No.";
    String first = "[./a line 1] Error at x: No.\\n";
    String frame = "[./a line 1] in (script)";
    String imported = "Could not compile module b.";
    spec("compile.wren", "expect error", first + first, 65);
    spec("compile_extra.wren", "expect error", first + "[./a line 2] Error: No.", 65);
    spec("compile_line.wren", "expect error line 2", "[./a line 2] Error: No.", 65);
    spec("compile_lost.wren", "expect error", "", 65);
    spec("handled.wren", "expect handled runtime error: No.", "No.\\n" + frame, 0);
    spec("import.wren", "expect runtime error: " + imported, first + imported + "\\n" + frame, 70);
    spec("module.wren", "nontest", "", 1);
    ws.spec("printed.wren", "echo 1; echo '" + frame + "' # // expect: 1");
    spec("skipped.wren", "skip: not yet", "", 1);
    spec("stray.wren", "", "[core line 1] in f", 0);
    spec("trace.wren", runtime, "No.\\n[random line 9] in f\\n" + frame + "\\n" + frame, 70);
    spec("trace_nameless.wren", runtime, "No.\\n[(null) line 1] in f", 70);
    spec("trace_wrong.wren", runtime, "No.\\n[./a line 2] in f\\n" + frame, 70);
    assertThat(verdicts())
        .containsExactly(
            "compile MATCH",
            "compile_extra DIFF",
            "compile_line MATCH",
            "compile_lost DIFF",
            "handled MATCH",
            "import MATCH",
            "module SKIP",
            "printed DIFF",
            "skipped SKIP",
            "stray DIFF",
            "trace MATCH",
            "trace_nameless DIFF",
            "trace_wrong DIFF");
  }
}

package dev.specsweep.sweep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps, and what a spec must do where no output is compared. */
@Tag("slow")
class StepsTest {
  /** A spec is its own compiler: it writes the program. */
  private static final String STEPS =
      """
    steps = [
      { name = "compile", command = ["sh", "{spec}", "SIDE", "{tmp}/a.out"] },
      { name = "run", command = ["{tmp}/a.out"] },
    ]
    """;

  @RegisterExtension final Workspace ws = new Workspace();

  private void config(String isolation, String more) {
    Needs.isolation(isolation);
    ws.write(
        "specsweep.toml",
        "sandbox.isolation = '"
            + isolation
            + "'\n[suite]\nroot = 'specs'\ninclude = '*.sh'\n[subject]\n"
            + STEPS.replace("SIDE", "subject")
            + "[reference]\nversion = ['echo', '1']\n"
            + STEPS.replace("SIDE", "reference")
            + more);
  }

  private void spec(String name, String subjectCompiles, String program) {
    ws.spec(
        name,
        "echo noise; [ $1 = reference ] || { "
            + subjectCompiles
            + "; }; printf '#!/bin/sh\\nside=%s\\n%s\\n' $1 '"
            + program
            + "' > $2; chmod +x $2");
  }

  private List<String> rows() {
    return ws.rows().stream().map(row -> row.replace('\t', ' ')).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void eachWayToFailIsARowOfItsOwn(String isolation) {
    config(isolation, "");
    spec("a.sh", ":", "cat made 2>&-; echo 1");
    spec("error.sh", "echo 'error: no' >&2; exit 1", "exit 1");
    spec("ice.sh", "kill -SEGV $$", ":");
    spec("nothing.sh", "exit 0", ":");
    spec("report.sh", "echo 'cc.c:1:2: runtime error: division by zero' >&2", ":");
    spec("segv.sh", ":", "[ $side = reference ] || kill -SEGV $$");
    spec("status.sh", ":", "[ $side = reference ]");
    ws.spec("tree.sh", "ls > made; printf '#!/bin/sh\\ncat made\\n' > $2; chmod +x $2");
    ws.spec("w-both.sh", "echo $1 >&2; exit 1");
    ws.spec("w-lax.sh", "[ $1 = subject ] && cp /bin/false $2");
    for (int sweep = 0; sweep < 2; sweep++) {
      ws.run("run", "-j", "3").exits(0);
      assertThat(rows())
          .containsExactly(
              "a.sh MATCH",
              "error.sh DIFF step compile: exit, got 1, want 0: error: no step",
              "ice.sh CRASH SIGSEGV in step compile",
              "nothing.sh DIFF step run: exit, got 127, want 0: error: the steps before left no program that starts at {tmp}/a.out step",
              "report.sh CRASH aborted in step compile: UndefinedBehaviorSanitizer: division by zero cc.c",
              "segv.sh CRASH SIGSEGV",
              "status.sh DIFF exit, got 1, want 0 exit",
              "tree.sh MATCH",
              "w-both.sh DIFF step compile: stderr, 1 line: got \"subject\", want \"reference\" stderr 1",
              "w-lax.sh DIFF step compile: accepted, where the reference fails exit");
    }
    assertThat(ws.run("causes", "--json").exits(0).json().get("causes")).hasSize(8);
    assertThat(
            ws.shell(
                ws.run("show", "a.sh", "--json").exits(0).json().at("/subject/command").asText()))
        .isEqualTo("noise\n1\n");
    assertThat(ws.run("bless", "a.sh", "w-both.sh").exits(1).out())
        .contains("w-both.sh  reference aborted in step compile");
  }

  @Test
  void eachStepHasTheBoundsToItself() {
    config("shared", "[limits]\noutput = 100\n");
    spec("a.sh", "seq 30", "seq 30");
    spec("b.sh", "seq 99", ":");
    ws.run("run").exits(0);
    assertThat(rows()).containsExactly("a.sh MATCH", "b.sh STOPPED output in step compile");
    assertThat(ws.measurements()).map(line -> line.get("step").asText()).contains("compile", "run");
  }

  @ParameterizedTest
  @CsvSource({
    "pass, MATCH DIFF DIFF CRASH",
    "reject, DIFF DIFF MATCH CRASH",
    "reject:run, DIFF DIFF MATCH CRASH",
    "reject:compile, DIFF MATCH DIFF CRASH",
    "either, MATCH MATCH MATCH CRASH"
  })
  void aWantIsMetOnlyInItsStep(String want, String verdicts) {
    config("shared", "");
    ws.set("suite", "want = '" + want + "'");
    spec("1.sh", ":", "echo any");
    spec("2.sh", "exit 1", ":");
    spec("3.sh", ":", "exit 1");
    spec("4.sh", ":", "kill -ABRT $$");
    ws.run("run").exits(0);
    assertThat(ws.rows().stream().map(row -> row.split("\t", -1)[1]).collect(joining(" ")))
        .isEqualTo(verdicts);
    assertThat(ws.measurements()).noneMatch(line -> line.get("side").asText().equals("reference"));
  }

  @Test
  void withoutAReferenceEachSpecNeedsAWant() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceAll(
            "(?s)\\[reference].*", "[[override]]\nmatch = 'n_*'\nwant = 'reject'\n"));
    ws.spec("n_a.sh", "exit 1");
    assertThat(ws.run("run").exits(0).out()).contains("1 MATCH", "The subject accepted no spec");
    ws.spec("y_a.sh", "true");
    ws.run("run").refuses("y_a.sh has no want");
  }

  @Test
  void anOverrideGivesBothSidesArgumentsAndVariables() {
    ws.config(
        "[[override]]\nmatch = 'a.sh'\nargs = ['x y', '{suite}']\nenv = { V = '{tmp}' }\ntags = ['t']\n");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace("\"subject\"]", "\"{args}\"]")
            .replace(", \"reference\"]", "]"));
    ws.spec("a.sh", "[ \"$#$1$2$V\" = \"2x y$PWD$TMPDIR\" ] && echo");
    ws.spec("b.sh", "[ $#$V = 0 ] && echo");
    ws.allMatch(2);
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("x y", "z"));
    ws.run("check").refuses("header differs");
  }

  @Test
  void skipsJsonAndTheFallbackWorkTogether() {
    ws.config(
        "[compare]\nskipped = '^SKIP ?(.*)'\nas = 'json'\n[expect]\nstdout-file = '.expected'\nfallback = 'reference'\n");
    ws.set("suite", "format = 'expect'");
    ws.spec("a.sh", "echo '{\"b\": 1.0, \"a\": 2}'", "wrong");
    ws.write("specs/a.sh.expected", "{\"a\":2,\"b\":1}");
    ws.spec("b.sh", "echo '[1,  2]'", "[1, 3]");
    ws.spec("c.sh", "echo SKIP no net; exit 77", "1");
    assertThat(ws.run("run").exits(0).out()).doesNotContain("Warning");
    assertThat(rows())
        .containsExactly(
            "a.sh MATCH",
            "b.sh DIFF stdout, 1 line: got \" 2\", want \" 3\" stdout 3",
            "c.sh SKIP subject skips: no net");
  }

  @Test
  void badStepsAreRefusedAtTheirLine() {
    config("shared", "");
    ws.spec("a.sh", "");
    ws.set("subject", "command = ['sh']");
    ws.run("run").refuses("specsweep.toml:7: subject.steps", "stands for command");
    config("shared", "[[override]]\nmatch = '*'\nwant = 'reject:link'\n");
    ws.run("run").refuses("override.want", "name one of compile, run");
  }

  @Test
  void initWritesStepsAndWarnsOfABareSpec() {
    Needs.programs("cc");
    ws.write("c/a.c", "int main(void) { return 0; }");
    ws.write("c/a.c.expected", "");
    assertThat(
            ws.run("init", "--preset", "expect", "--suite", "c", "--compile", "cc").exits(0).out())
        .contains("a.c: MATCH");
    assertThat(
            ws.run(
                    "init",
                    "-c",
                    "b.toml",
                    "--suite",
                    "c",
                    "--subject",
                    "sh -c 'cat {spec}'",
                    "--reference",
                    "sh -c 'cat \"{spec}\"'")
                .exits(0)
                .err()
                .lines()
                .filter(line -> line.contains("the shell would")))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tap",
        "lines",
        "split",
        "table",
        "compiled",
        "reject",
        "answers",
        "sections",
        "diagnostics",
        "wildcards",
        "loose",
        "document",
        "batch"
      })
  void eachShapesExampleAgreesWithItsRecord(String shape) {
    Needs.programs("perl", "cc", "dash", "bash", "python3");
    ws.environment.put("EXAMPLE", Workspace.CHECKOUT + "/examples/shapes/" + shape);
    ws.shell("cp -R \"$EXAMPLE\"/* .");
    ws.run("check").exits(0);
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code cover} and {@code check --changed}, on examples/calc with real compilers. */
@Tag("slow")
class CoverTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private void calc(String isolation, String compiler, String tool) {
    Needs.isolation(isolation);
    Needs.programs(compiler.split(" ", 2)[0], tool.equals("gcov") ? "gcov" : "llvm-cov");
    ws.shell("cp -R '" + Workspace.CHECKOUT + "'/examples/calc/. .");
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "tests", include = "**/*.calc" }
        subject = { command = ["./calc", "{spec}"], build = ["cc", "-o", "calc", "calc.c"], sources = "*.c" }
        reference.command = ["sh", "{config}/reference.sh", "{spec}"]
        sandbox = { isolation = "%s", host = "read-only" }
        coverage = { command = ["./counting", "{spec}"], build = ["sh", "-c", "%s -o counting calc.c"], tool = "%s" }
        """
            .formatted(isolation, compiler, tool));
    ws.run("run").exits(0);
  }

  private void edit(String old, String now) {
    assertThat(ws.read("calc.c")).contains(old);
    ws.write("calc.c", ws.read("calc.c").replace(old, now));
  }

  private JsonNode cover() {
    return ws.run("cover", "--json").exits(0).json();
  }

  private JsonNode changed(int exit) {
    return ws.run("check", "--changed", "--json").exits(exit).json();
  }

  @ParameterizedTest
  @CsvSource({
    "private, gcc --coverage, gcov",
    "shared, clang -fprofile-instr-generate -fcoverage-mapping, llvm"
  })
  void aChangeRunsTheSpecsThatReachItAndTheOneThatCrashes(
      String isolation, String compiler, String tool) {
    calc(isolation, compiler, tool);
    edit("int main(", "void unused(void) {\n  puts(\"\");\n}\n\nint main(");
    JsonNode made = cover();
    assertThat(made.get("unmapped")).hasToString("[\"division/average.calc\"]");
    assertThat(made.at("/files/0/unreached").findValuesAsText("function"))
        .containsExactly("unused");
    assertThat(cover().get("ran").asInt()).isEqualTo(1);

    edit("#include <ctype.h>", "// Two more\n// lines.\n#include <ctype.h>");
    assertThat(ws.run("cover", "--at", "calc.c:35").exits(0).out())
        .isEqualTo("division/whole.calc\n");
    edit("left / right", "left / right + 1");
    assertThat(ws.run("check", "--changed").exits(1).out())
        .contains(
            "regressed  division/whole.calc", "2 specs:", "partial: it left out 6 specs", " old.");
    assertThat(
            ws.run("cover", "--suspects", "division/whole.calc", "--json")
                .exits(0)
                .json()
                .at("/functions/0/function")
                .asText())
        .isEqualTo("divide");

    // A map that is made of the bug does not hide it.
    assertThat(cover().get("ran").asInt()).isEqualTo(3);
    assertThat(changed(1).at("/changed/left_out").asInt()).isEqualTo(6);
    assertThat(cover().get("differing_specs").toString()).isEqualTo("[\"division/whole.calc\"]");
    assertThat(
            ws.run("cover", "--suspects", "division/whole.calc", "--json")
                .json()
                .findValuesAsText("others"))
        .as("another failure counts against a line")
        .contains("1");
    edit("left / right + 1", "left / right + 2");
    assertThat(ws.run("check", "--changed", "division/whole.calc").out())
        .contains("No spec was left out, as the change at calc.c:35 reaches")
        .doesNotContain("partial");
  }

  @Test
  void whatTheMapCannotPlaceSelectsEverything() {
    calc("auto", "gcc --coverage", "gcov");
    assertThat(changed(0).at("/changed/why_all").asText()).contains("no map");
    cover();
    ws.write("tests/basics/add.calc", "1 + 5\n");
    assertThat(changed(0).get("total").asInt()).isEqualTo(2);
    ws.write("tests/helper.txt", "");
    assertThat(changed(0).at("/changed/why_all").asText()).contains("helper.txt");
    ws.shell("rm tests/helper.txt; cp /bin/false calc");
    assertThat(ws.run("check", "--changed", "--no-build").exits(1).out())
        .contains("calc changed, and no code in its sources did", "8 specs:");
    edit("static bool failed;", "static const bool failing = true;\nstatic bool failed;");
    assertThat(changed(0).at("/changed/why_all").asText()).contains("calc.c:9");
    ws.run("cover", "--no-build").refuses("calc.c is newer than the instrumented build");
  }

  @Test
  void neitherAWrapperNorAnUnlistedHeaderNorAFlagHidesAChange() {
    calc("auto", "gcc --coverage", "gcov");
    ws.write("zero.h", "#define ZERO 0\n");
    edit("#include <ctype.h>", "#include <ctype.h>\n#include \"zero.h\"");
    ws.write("wrapper", "exec \"${0%/*}/calc\" \"$1\"\n");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("\"./calc\"", "\"sh\", \"{config}/wrapper\""));
    ws.run("run").exits(0);
    cover();
    edit("static char *at;", "// A note.\nstatic char *at;");
    ws.shell("cp /bin/false calc");
    assertThat(ws.run("check", "--changed", "--no-build").exits(1).out())
        .contains("calc changed", "8 specs:");
    edit("left / right", "(left / right)");
    ws.write("zero.h", "#define ZERO 1\n");
    assertThat(changed(0).at("/changed/why_all").asText()).contains("zero.h:1");
    ws.environment.put("CFLAGS", "-funsigned-char");
    assertThat(changed(0).at("/changed/why_all").asText()).contains("CFLAGS");
  }

  @Test
  void anEditThatNoSpecIsKnownToReachSelectsEverything() {
    calc("auto", "gcc --coverage", "gcov");
    edit("int main(", "void unused(void) {\n  puts(\"a\");\n}\n\nint main(");
    cover();
    edit("puts(\"a\")", "puts(\"b\")");
    edit("left / right", "(left / right)");
    assertThat(changed(0).at("/changed/why_all").asText()).contains("no spec is known to reach");
  }

  @Test
  void aFolderForProfilesIsNamed() {
    calc("auto", "gcc --coverage -fprofile-dir=counts", "gcov");
    ws.run("cover").refuses("-fprofile-dir");
  }

  @Test
  void functionsAreReadFromTheLinesOfNewerLcov() {
    ws.config(
        "[coverage]\ncommand = ['sh', '-c', 'touch $TMPDIR/x', '{spec}']\nlcov = ['cat', '{config}/x.info']\n");
    ws.spec("a.sh", "true");
    ws.write("vm.c", "f() {\n  x;\n}\n\n".repeat(2));
    ws.write(
        "x.info",
        "SF:vm.c\nFNL:0,1,3\nFNA:0,1,add\nFNL:1,5,7\nFNA:1,0,divide\nDA:2,1\nDA:6,0\nend_of_record\n");
    assertThat(cover().at("/files/0/unreached").findValuesAsText("function"))
        .containsExactly("divide");
  }

  @Test
  void aBuildWithoutCountersOrAMissingToolIsRefusedWithItsRemedy() {
    calc("auto", "gcc", "gcov");
    ws.run("cover").refuses("left no counters", "--coverage");
    ws.environment.put("GCOV", "gcov-99");
    ws.run("cover").refuses("no program gcov-99", "set GCOV");
    ws.write("specsweep.toml", ws.read("specsweep.toml").replace("\"gcov\"", "\"llvm\""));
    ws.run("cover").refuses("is instrumented", "-fcoverage-mapping");
  }

  /** A shell's trace stands for any tool. */
  @Test
  void anyLcovGivesAMapThatOrdersFailFastAndGrowsInParts() {
    ws.write(
        "lang.sh",
        "read word <\"$1\"\ncase $word in\n  rare)\n    echo rare ;;\n  *)\n    echo common ;;\nesac\n");
    ws.write(
        "lcov.sh",
        "echo SF:lang.sh; sed -n 's/^+*line \\([0-9]*\\) .*/DA:\\1,1/p' \"$1\"; echo end_of_record\n");
    IntStream.range(0, 20)
        .forEach(
            i -> {
              ws.write("specs/" + i + ".in", i == 9 ? "rare\n" : "common\n");
              ws.write("specs/" + i + ".out", i == 9 ? "rare\n" : "common\n");
            });
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "*.in", format = "expect" }
        subject.command = ["bash", "{config}/lang.sh", "{spec}"]
        [coverage]
        command = ["bash", "-c", 'exec 2>"$TMPDIR/trace"; PS4="+line \\$LINENO "; set -x; . "$0"', "{config}/lang.sh", "{spec}"]
        lcov = ["sh", "lcov.sh", "{tmp}/trace"]
        """);
    ws.write("specs/3.in", "common\nincludes 17\n");
    ws.run("run").exits(0);
    ws.run("cover", "-k", "1").exits(0);
    assertThat(ws.run("cover", "--json", "--lcov", "all.info").exits(0).json().get("ran").asInt())
        .isEqualTo(9);
    assertThat(ws.read("all.info")).contains("/lang.sh\n", "DA:4,1\n", "DA:6,19\n");

    ws.write("specs/17.in", "common\n\n");
    assertThat(changed(0).get("total").asInt()).isEqualTo(2);
    ws.write("specs/17.in", "common\n");
    ws.write("lang.sh", ws.read("lang.sh").replace("echo rare", "echo wrong"));
    assertThat(
            ws.run("check", "--fail-fast", "-j", "1", "--json")
                .exits(1)
                .json()
                .get("not_run")
                .asInt())
        .isEqualTo(19);
    assertThat(changed(1).get("total").asInt()).isEqualTo(1);
    ws.shell("echo damage >> .specsweep/coverage");
    assertThat(changed(1).get("total").asInt()).isEqualTo(20);
  }
}

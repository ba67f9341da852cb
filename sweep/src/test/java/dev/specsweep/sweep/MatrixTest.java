package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class MatrixTest {
  private static final String HEADER = "# specsweep record 2\n# limits: cpu=1s\n# rules: 0\n";

  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void groupsRollUpAndEachRateHasItsSkipsBesideIt() {
    ws.write(
        "one",
        HEADER
            + "a/b/1\tMATCH\na/b/2\tDIFF\tx\tstdout 1\na-z/3\tSKIP\twhy\na/t\tDIFF\tcases\tcases\na/t::x\tMATCH\na/t::y\tDIFF\tno\tfails\ntop\tDIFF\tx\texit\n");
    ws.write(
        "two",
        HEADER
            + "a/b/1\tMATCH\na/b/2\tDIFF\tx\tstdout 2\na-z/3\tSTOPPED\treference cpu\na/t\tCRASH\tSIGSEGV\ntop\tDIFF\tother words\texit\n");
    assertThat(ws.run("matrix", "one", "two").exits(0).out())
        .isEqualTo(
            """
                one                  two
        group   rate match skipped    rate match skipped unfinished missing
        .         0%   0/1       0      0%   0/1       0          0       0
        a        50%   2/4       0   33.3%   1/3       0          1       2
          b      50%   1/2       0     50%   1/2       0          0       0
        a-z        -   0/0       1       -   0/0       1          0       0
        total    40%   2/5       1     25%   1/4       1          1       2
        """);
    assertThat(ws.run("matrix", "one", "two", "--depth", "1", "--format", "markdown").out())
        .contains(
            "| a | 50% (2/4), 0 skipped | 33.3% (1/3), 0 skipped, 1 file unfinished, 2 missing |")
        .doesNotContain("a/b");
    JsonNode json = ws.run("matrix", "one", "two", "--disagree", "--json").json();
    assertThat(json.get("specs").findValuesAsText("spec"))
        .containsExactly("a-z/3", "a/b/2", "a/t", "a/t::x", "a/t::y");
    assertThat(json.at("/specs/3/rows/two").isNull()).isTrue();
    assertThat(ws.run("matrix", "one", "two", "--specs").out())
        .contains("a/b/2  (line 1 is wrong)  (line 2 is wrong)", "They disagree on 5 of 7 specs.");
    ws.run("matrix", "one", "--disagree").refuses("two records");
    ws.run("matrix", "one", "--by", "tag").refuses("[[override]]");
  }

  @Test
  void tagsOfOverridesAndOfSplitCasesSelectAndAreCounted() {
    ws.config(
        "[split]\ncommand = ['cat', '{spec}']\n[[override]]\nmatch = 'a.sh::two'\ntags = ['slow']\n");
    ws.spec(
        "a.sh",
        """
        {"name": "one", "text": "echo", "tags": ["text"]}
        {"name": "two", "text": "echo $1", "tags": ["text"]}
        {"name": "three", "text": "echo"}""");
    assertThat(ws.run("run", "--list", "--tag", "text").out()).isEqualTo("a.sh::one\na.sh::two\n");
    ws.run("run", "--tag", "slow").exits(0);
    assertThat(ws.rows()).singleElement().asString().startsWith("a.sh::two\tDIFF");
    ws.run("run").exits(0);
    ws.run("run", "--tag", "text").exits(0);
    assertThat(ws.rows()).hasSize(3);
    assertThat(ws.run("matrix", "--by", "tag", "--format", "markdown").out())
        .contains(
            "| slow | 0% (0/1), 0 skipped |\n| text | 50% (1/2), 0 skipped |\n| **total** | 66.6% (2/3)");
    assertThat(ws.run("causes", "--tag", "slow", "--json").json().get("rows").asInt()).isOne();
    for (String command : List.of("run", "check", "verify", "matrix", "causes", "bless")) {
      ws.run(command, "--tag", "txet").refuses("did you mean \"text\"");
    }
  }

  @Test
  void aTagOnAReportedCaseRunsItsFileAndChecksOnlyThatCase() {
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.sh' }\nsubject.command = ['sh', '{spec}']\ncases.protocol = 'tap'\n[[override]]\nmatch = 'a.sh::x'\ntags = 'mine'\n");
    Stream.of("a.sh", "b.sh").forEach(name -> ws.spec(name, "echo 1..2; echo ok 1 x; echo ok 2 y"));
    ws.run("run").exits(0);
    assertThat(ws.run("run", "--list", "--tag", "mine").out()).isEqualTo("a.sh\n");
    ws.spec("a.sh", "echo 1..2; echo ok 1 x; echo not ok 2 y");
    ws.run("check", "--tag", "mine").exits(0);
    ws.write("typo.toml", ws.read("specsweep.toml").replace("::x", "::typo"));
    ws.run("check", "--tag", "mine", "-c", "typo.toml").refuses("--tag mine", "selects no case");
    for (String broken : List.of("echo 1..2; echo not ok 1 x; echo ok 2 y", "exit 1")) {
      ws.spec("a.sh", broken);
      assertThat(ws.run("check", "--tag", "mine").exits(1).out()).contains("a.sh::x");
    }
  }

  @Test
  void test262GivesFeaturesAndEditionsAndEachSubjectItsHost() {
    Needs.programs("node", "duk");
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = 'test/*.js', format = 'test262' }\nsubjects.node = { command = ['node'], host = 'node' }\nsubjects.duk.command = ['duk']\n");
    ws.spec("harness/sta.js", "");
    ws.spec(
        "harness/assert.js",
        "var assert = { sameValue: function (a, b) { if (a !== b) throw new Error('no'); } };");
    ws.spec("test/old.js", "/*---\nes5id: 1\nfeatures: [caller]\nflags: [noStrict]\n---*/");
    ws.spec("test/big.js", "/*---\nes5id: 2\nfeatures:\n  - BigInt\n  - Symbol\n---*/ 1n");
    ws.spec("test/next.js", "/*---\nfeatures: [Symbol, unheard-of]\nflags: [module]\n---*/");
    ws.spec("test/any.js", "// es6id: 3");
    ws.run("run").exits(0);
    assertThat(ws.run("matrix", "--by", "edition", "--format", "markdown").out())
        .contains(
            """
        | ES5 | 100% (1/1), 0 skipped | 100% (1/1), 0 skipped |
        | ES2020 | 100% (1/1), 0 skipped | 0% (0/1), 0 skipped |
        | ESNext | 100% (1/1), 0 skipped | - (0/0), 1 skipped |
        | unstated | 100% (1/1), 0 skipped | 100% (1/1), 0 skipped |
        """);
    assertThat(
            ws.run("matrix", "--by", "tag", "--json").json().get("totals").findValuesAsText("name"))
        .containsExactly("BigInt", "caller", "Symbol", "unheard-of");
    assertThat(ws.run("run", "--list", "--tag", "BigInt", "--tag", "edition:ES5").out())
        .isEqualTo("test/big.js\ntest/old.js\n");
  }
}

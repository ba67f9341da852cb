package dev.specsweep.sweep.format.test262;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class Test262Test {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aHarness() {
    ws.write(
        "t/harness/sta.js",
        "function Test262Error(message) { this.message = message; }\nfunction $DONOTEVALUATE() { throw 'evaluated'; }");
    ws.write(
        "t/harness/assert.js",
        "var assert = { sameValue: function (a, b) { if (a !== b) throw new Test262Error(a + ' is not ' + b); } };");
    ws.write(
        "t/harness/doneprintHandle.js",
        "function $DONE(e) { print(e ? 'Test262:AsyncTestFailure:' + e : 'Test262:AsyncTestComplete'); }");
    ws.write("t/harness/extra.js", "var extra = 7;");
    test("a", "", "assert.sameValue(1, 1);");
  }

  private void test(String name, String frontMatter, String code) {
    ws.write(
        "t/test/" + name + ".js",
        "/*---\ndescription: |\n  prose: [that is not YAML\n"
            + frontMatter
            + "\n---*/\n"
            + code
            + "\n");
  }

  private static String negative(String phase, String type) {
    return "negative:\n  phase: " + phase + "\n  type: " + type;
  }

  private Reply init(String... more) {
    return ws.run(
        Stream.concat(Stream.of("init", "--preset", "test262", "--suite", "t"), Stream.of(more))
            .toArray(String[]::new));
  }

  private List<String> sweep() {
    ws.run("run").exits(0);
    return ws.rows().stream()
        .map(
            row ->
                row.replaceFirst("^test/", "")
                    .replaceFirst("\\.js\t", " ")
                    .replaceFirst("\t", " ")
                    .replaceFirst("\t.*", ""))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"qjs,quickjs", "mujs,plain"})
  void aReducedTestFailsByItsOwnTextAndFrontMatter(String engine, String host) {
    Needs.programs(engine);
    init("--subject", engine, "--host", host).exits(0);
    test("b", "includes: [extra.js]", "var filler = 1;\nthrow Error(extra + ' is not 8');");
    String reduced = ws.run("reduce", "test/b.js", "--keep", "7 is not 8").exits(0).out();
    assertThat(reduced).doesNotContain("filler", "prose");
    ws.write("t/test/b.js", reduced);
    assertThat(sweep()).anyMatch(row -> row.startsWith("b DIFF") && row.contains("7 is not 8"));
  }

  @ParameterizedTest
  @CsvSource({"node,node", "qjs,quickjs", "qjs,plain", "duk,plain", "mujs,plain"})
  void scriptsAreJudgedByTheirFrontMatter(String engine, String host) {
    Needs.programs(engine);
    String isStrict = "(function () { return this === undefined; })()";
    test("b-strict-fails", "", "assert.sameValue(" + isStrict + ", false);");
    test("c-only-strict", "flags: [onlyStrict]", "assert.sameValue(" + isStrict + ", true);");
    test(
        "d-no-strict",
        "flags:\n  - noStrict",
        "with ({}) {} var own; assert.sameValue('own' in this, true);");
    test("e-includes", "includes: [extra.js]", "assert.sameValue(extra, 7);");
    test("f-raw", "flags: [raw]", "if (typeof assert !== 'undefined') throw 1;");
    test("g-parse", negative("parse", "SyntaxError"), "$DONOTEVALUATE(); var 1;");
    test("h-runtime", negative("runtime", "Test262Error"), "//\rthrow new Test262Error();");
    test("i-other-type", negative("runtime", "RangeError"), "null.x;");
    test("j-no-error", negative("runtime", "TypeError"), "");
    test("k-async-fails", "flags: [async]", "$DONE('oops');");
    test("l-async-hangs", "flags: [async]", "");
    test("m-async", "flags: [async]", "$DONE();");
    test("n-agent", "", "$262.agent.start('');");
    test("o-feature", "features: [Temporal]", "throw 1;");
    init("--subject", engine, "--host", host).exits(0);
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("skip-features = []", "skip-features = ['Temporal']"));
    assertThat(sweep())
        .zipSatisfy(
            List.of(
                "a MATCH",
                "b-strict-fails DIFF strict: ",
                "c-only-strict MATCH",
                "d-no-strict MATCH",
                "e-includes MATCH",
                "f-raw MATCH",
                "g-parse MATCH",
                "h-runtime MATCH",
                "i-other-type DIFF sloppy: want RangeError at runtime, got TypeError",
                "j-no-error DIFF sloppy: want TypeError at runtime, got no error",
                "k-async-fails DIFF sloppy: async oops",
                "l-async-hangs DIFF sloppy: the async test never completed",
                "m-async MATCH",
                "n-agent SKIP the host lacks $262.agent",
                "o-feature SKIP feature Temporal"),
            (row, start) -> assertThat(row).startsWith(start));
  }

  @ParameterizedTest
  @CsvSource({"node,node", "qjs,quickjs", "qjs,plain"})
  void modulesRunInPlaceOrAreSkipped(String engine, String host) {
    Needs.programs(engine);
    ws.write("t/test/one_FIXTURE.js", "export default 1;");
    test(
        "b",
        "flags: [module]",
        "import one from './one_FIXTURE.js'; import * as me from './b.js'; export var two = 2; assert.sameValue(one + me.two, 3);");
    test(
        "c",
        "flags: [module]\n" + negative("resolution", "SyntaxError"),
        "$DONOTEVALUATE(); import { none } from './one_FIXTURE.js';");
    test(
        "d",
        "flags: [async]\nfeatures: [dynamic-import]",
        "import('./one_FIXTURE.js').then(function (m) { assert.sameValue(m.default, 1); }).then($DONE, $DONE);");
    test("e", "flags: [module]", "await new Promise(function () {});");
    init("--subject", engine, "--host", host).exits(0);
    List<String> rows = sweep();
    if (host.equals("plain")) {
      assertThat(rows.subList(1, 5)).allMatch(row -> row.endsWith("SKIP the host lacks modules"));
    } else {
      assertThat(rows)
          .containsExactly(
              "a MATCH",
              "b MATCH",
              "c MATCH",
              "d MATCH",
              "e DIFF module: the test did not run to its end");
    }
  }

  @Test
  void nodeOffersRealmsAndTellsThePhase() {
    Needs.programs("node");
    test(
        "b",
        "",
        "var other = $262.createRealm(); assert.sameValue(other.evalScript('Array') === Array, false); var b = new ArrayBuffer(1); $262.detachArrayBuffer(b); assert.sameValue(b.byteLength, 0);");
    test("c", negative("parse", "SyntaxError"), "throw new SyntaxError('late');");
    test("d", "", "process.kill(process.pid, 'SIGSEGV');");
    init("--subject", "node").exits(0);
    assertThat(sweep())
        .containsExactly(
            "a MATCH",
            "b MATCH",
            "c DIFF sloppy: want SyntaxError at parse, got SyntaxError: late (at runtime)",
            "d CRASH SIGSEGV (sloppy)");
  }

  @Test
  void theReferenceRunsOnlyWhereTheSubjectFailed() {
    Needs.programs("node");
    test("b", "", "throw 1;");
    test("c", "", "assert.sameValue(process.title, 'reference');");
    init("--subject", "node", "--reference", "node --title=reference").exits(0);
    assertThat(sweep())
        .zipSatisfy(
            List.of("a MATCH", "b SKIP reference fails too", "c DIFF sloppy"),
            (row, start) -> assertThat(row).startsWith(start));
    assertThat(ws.measurements())
        .filteredOn(line -> line.get("side").asText().equals("reference"))
        .noneMatch(line -> line.get("spec").asText().endsWith("a.js"))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "true,plain",
    "false,plain",
    "true,node",
    "true,quickjs",
    "cat,plain",
    "sh -c 'echo Test262:Evaluated',plain"
  })
  void aSubjectThatCannotBothPassAndFailGivesNoRecord(String subject, String host) {
    init("--subject", subject, "--host", host)
        .refuses("no verdict would mean anything", "specsweep.toml is written");
    ws.run("run").refuses("no verdict would mean anything");
    assertThat(ws.path("record")).doesNotExist();
  }

  @Test
  void aBrokenSuiteIsAFaultAndNotAVerdict() {
    Needs.programs("node");
    init("--subject", "node").exits(0);
    test("b", "includes: [missing.js]", "");
    ws.run("run").refuses("test/b.js needs harness/missing.js");
    test("b", "flags: [raw", "");
    ws.run("run").refuses("test/b.js: bad front matter");
  }

  @Test
  void theReferenceHasAHostOfItsOwn() {
    Needs.programs("node", "duk");
    test("b", "", "assert.sameValue(typeof Duktape, 'object');");
    test("c", "", "throw new Error('both');");
    init("--subject", "node", "--reference", "duk").exits(0);
    assertThat(ws.read("specsweep.toml")).contains("reference-host = \"plain\"");
    assertThat(sweep())
        .containsExactly(
            "a MATCH",
            "b DIFF sloppy: Test262Error: undefined is not object",
            "c SKIP reference fails too");
    ws.write(
        "specsweep.toml", ws.read("specsweep.toml").replace("reference-host", "# reference-host"));
    ws.run("run")
        .refuses("test262.reference-host", "under the node host the reference does not pass");
  }

  @Test
  void showGivesTheRunsOfTheScenarioThatDecided() {
    Needs.programs("node");
    test("b", "", "if (function () { return this; }()) throw new Error('only sloppy');");
    init("--subject", "node", "--reference", "node").exits(0);
    JsonNode shown = ws.run("show", "test/b.js", "--json").exits(0).json();
    assertThat(shown.get("cause").asText()).isEqualTo("reference fails too (sloppy)");
    for (String side : List.of("subject", "reference")) {
      assertThat(shown.at("/" + side + "/stderr").asText())
          .isEqualTo("Uncaught Error: only sloppy\n");
      assertThat(shown.at("/" + side + "/stdout").asText()).isEmpty();
      assertThat(shown.at("/" + side + "/command").asText()).contains(" sloppy ");
    }
  }

  private void negativeTestsThatFailInAnotherPhase() {
    ws.write("t/test/one_FIXTURE.js", "export var one = 1;");
    String module = "flags: [module]\n";
    test("no-clash-at-parse", negative("parse", "SyntaxError"), "eval('var = 1;');");
    test("no-parse-at-runtime", negative("runtime", "SyntaxError"), "var = 1;");
    test("no-lexical-at-runtime", negative("runtime", "SyntaxError"), "let = = 1;\nlet x;");
    test("no-raw", "flags: [raw]\n" + negative("parse", "SyntaxError"), "eval('var = 1;');");
    test("no-string", negative("runtime", "TypeError"), "throw 'TypeError: a string';");
    test(
        "no-harness",
        "includes: [broken.js]\n" + negative("parse", "SyntaxError"),
        "$DONOTEVALUATE();");
    ws.write("t/harness/broken.js", "var = 1;");
    test(
        "no-module-parse",
        module + negative("resolution", "SyntaxError"),
        "$DONOTEVALUATE(); no engine has this;");
    test(
        "no-module-link",
        module + negative("parse", "SyntaxError"),
        "import { two } from './one_FIXTURE.js';");
    test(
        "no-module-runtime",
        module + negative("resolution", "SyntaxError"),
        "throw new SyntaxError();");
  }

  @ParameterizedTest
  @CsvSource({"node,node", "qjs,quickjs", "qjs,plain", "duk,plain", "mujs,plain"})
  void aNegativeTestPassesOnlyInItsOwnPhaseInEitherFormat(String engine, String host) {
    Needs.programs(engine);
    negativeTestsThatFailInAnotherPhase();
    test("yes-runtime", negative("runtime", "SyntaxError"), "eval('var = 1;');");
    if (!host.equals("plain")) {
      test("no-clash", negative("parse", "SyntaxError"), "let undefined;");
      test("yes-clash", negative("runtime", "SyntaxError"), "let undefined;");
      test(
          "yes-module-parse",
          "flags: [module]\n" + negative("parse", "SyntaxError"),
          "$DONOTEVALUATE(); export { none };");
      test(
          "yes-module-runtime",
          "flags: [module]\n" + negative("runtime", "TypeError"),
          "import './one_FIXTURE.js'; null.x;");
      test("yes-rejection", "", "Promise.reject(new Error('unhandled'));");
    }
    init("--subject", engine, "--host", host).exits(0);
    assertThat(sweep()).allMatch(row -> row.startsWith("no-") != row.endsWith(" MATCH"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"duk", "mujs"})
  void underThePlainHostLinesAreTheSpecsOwnAndImportsAreSkipped(String engine) {
    Needs.programs(engine);
    test("b", "", "\nvar f = (x) => x;");
    test("c", "flags: [async]", "import('').then($DONE, $DONE);");
    test("d", "", "// import('./a.js')\nvar o = { important: 1 };");
    init("--subject", engine).exits(0);
    assertThat(sweep())
        .zipSatisfy(
            List.of("a MATCH", "line 7", "c SKIP the host lacks modules", "d MATCH"),
            (row, part) -> assertThat(row).contains(part));
    ws.write("t/harness/assert.js", "// One more line.\n" + ws.read("t/harness/assert.js"));
    ws.run("check").exits(0);
    assertThat(ws.run("show", "test/a.js", "--json").exits(0).json().at("/subject/stdout").asText())
        .isEmpty();
  }

  @Test
  void aMisspeltFeatureGetsAWarning() {
    Needs.programs("duk");
    test("b", "features: [Temporal, Atomics]", "");
    init("--subject", "duk").exits(0);
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace("skip-features = []", "skip-features = ['temporal', 'Atomics']"));
    assertThat(ws.run("run", "test/a.js").exits(0).out())
        .contains("no test has \"temporal\"", "did you mean \"Temporal\"?")
        .doesNotContain("Atomics");
  }

  @Test
  void nodeGivesEachTestOfABatchANewRealm() {
    Needs.programs("node");
    init("--subject", "node", "--host", "node").exits(0);
    for (String name : List.of("b", "c", "d")) {
      test(
          name,
          "",
          "assert.sameValue(Object.prototype.seen, undefined); Object.prototype.seen = 1;");
    }
    test("e", "flags: [async]", "Promise.resolve().then($DONE);");
    test("f", negative("parse", "SyntaxError"), "var var;");
    assertThat(sweep()).hasSize(6).allMatch(row -> row.endsWith(" MATCH"));
    assertThat(ws.run("check").exits(0).out()).contains("3 confirmed by short cuts");
  }
}

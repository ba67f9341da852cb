package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Files whose one run reports many cases. */
@Tag("slow")
class CasesTest {
  private static final String PATTERN =
      "[cases]\npattern = '^(?P<result>ok|bad|later) (?P<name>[^|]*)\\|?(?P<message>.*)'\nskip = 'later'\n";

  @RegisterExtension final Workspace ws = new Workspace();

  private void sides(String name, String subject, String reference) {
    ws.spec(name, "if [ $1 = subject ]; then\n" + subject + "\nelse\n" + reference + "\nfi");
  }

  private static String prints(String... lines) {
    return "printf '%s\\n' '" + String.join("' '", lines) + "'";
  }

  private List<String> rows() {
    return ws.rows().stream().map(row -> row.replace('\t', ' ')).toList();
  }

  @Test
  void eachCaseGetsItsLineOfTheTable() {
    ws.config(PATTERN + "[limits]\ncpu = '300ms'\n");
    sides(
        "a.sh",
        prints(
            "noise",
            "ok both",
            "ok own",
            "bad new|why",
            "bad own too",
            "bad old",
            "later todo|soon",
            "ok both",
            "ok "),
        prints("ok both", "ok new", "bad old", "ok todo", "ok lost", "later never"));
    sides("crash.sh", "printf 'ok 1\\nok ha'; kill -SEGV $$", prints("ok 1", "ok half"));
    sides("dies.sh", "echo ok 1; echo no >&2; exit 3", prints("ok 1"));
    sides("none.sh", "true", "true");
    sides("slow.sh", "seq -f 'ok %g' 20000; while :; do :; done", prints("ok 1"));
    assertThat(ws.run("run").exits(0).out())
        .contains("5 files: 1 DIFF, 2 CRASH, 1 SLOW, 1 SKIP; 13 cases: 6 MATCH, 5 DIFF, 2 SKIP");
    assertThat(rows())
        .containsExactly(
            "a.sh DIFF cases cases",
            "a.sh::8 MATCH",
            "a.sh::both MATCH",
            "a.sh::both (2) MATCH",
            "a.sh::lost DIFF not run not run",
            "a.sh::new DIFF why fails",
            "a.sh::old SKIP reference fails too",
            "a.sh::own MATCH",
            "a.sh::own too DIFF bad fails",
            "a.sh::todo SKIP subject skips: soon",
            "crash.sh CRASH SIGSEGV",
            "crash.sh::1 MATCH",
            "crash.sh::half DIFF not run not run",
            "dies.sh CRASH aborted: no",
            "dies.sh::1 MATCH",
            "none.sh SKIP it reports no case",
            "slow.sh SLOW cpu",
            "slow.sh::1 DIFF not run not run");
    assertThat(ws.run("show", "slow.sh").exits(1).out())
        .contains("the last case that it finished: 20000");
    assertThat(ws.run("causes").exits(0).out())
        .doesNotContain("DIFF cases")
        .containsSubsequence("DIFF why", "DIFF not run");
    assertThat(ws.read("record/STATUS.md")).contains("| group | files |", "| group | cases |");
  }

  @Test
  void aSwapFailsTheCheckByNameAndEveryCommandTakesTheId() {
    ws.config(PATTERN);
    sides(
        "a.sh", prints("ok x", "bad y", "ok z") + "\necho filler", prints("ok x", "ok y", "ok z"));
    ws.run("run").exits(0);
    assertThat(ws.run("reduce", "a.sh::y").exits(0).out())
        .contains("bad y")
        .doesNotContain("filler");
    sides("a.sh", prints("bad x", "ok y"), prints("ok x", "ok y"));
    assertThat(ws.run("check", "--allow-improved", "--junit", "j.xml").exits(1).out())
        .contains("regressed  a.sh::x", "fixed      a.sh::y", "gone       a.sh::z");
    assertThat(ws.read("j.xml")).contains("<testcase classname=\"a.sh\" name=\"a.sh::x\"><failure");
    ws.run("check", "a.sh::y", "--allow-improved").exits(0);
    ws.run("show", "a.sh::y").exits(0);
    assertThat(ws.run("show", "a.sh::x", "--json").exits(1).json().get("spec").asText())
        .isEqualTo("a.sh::x");
    for (String command : List.of("run", "check", "show", "verify", "reduce")) {
      ws.run(command, "a.sh::nope").refuses("selects no case");
    }
    ws.run("run", "--failed").exits(0);
    assertThat(rows())
        .containsExactly("a.sh DIFF cases cases", "a.sh::x DIFF bad fails", "a.sh::y MATCH");
    ws.run("report", "--html", "r.html", "--badge", "b.svg").exits(0);
    assertThat(ws.read("b.svg")).contains("(1/2)");
  }

  @Test
  void anyNameRoundTripsThroughShardsTheGateAndTheMergeDriver() {
    ws.config(PATTERN);
    ws.spec("a::b.sh", "printf 'ok t\\tx::y\\nok \\377\\nok %s\\nok at %s\\n' $(seq -s. 3000) $0");
    ws.spec("c.sh", "echo ok c");
    ws.allMatch(7);
    String record = ws.record();
    assertThat(record)
        .contains("a:\\x3ab.sh::t\\tx::y\t", "::\\xff\t", ".2999.3000\t", "::at {suite}/a::b.sh\t");
    for (String row : ws.rows()) {
      ws.run("show", row.split("\t", -1)[0]).exits(0);
    }
    ws.run("show", "a::b.sh::t\tx::y").exits(0);
    ws.run("gate", "record").exits(0);
    ws.shell(
        "cp record/verdicts.tsv base; sed '/::c/d' base > ours; sed '/xff/d' base > theirs; rm -r record");
    ws.run("merge-record", "base", "ours", "theirs").exits(0);
    assertThat(ws.read("ours").lines()).hasSize((int) record.lines().count() - 2);
    for (int shard = 1; shard <= 2; shard++) {
      ws.run("run", "--shard", shard + "/2", "--out", "s" + shard).exits(0);
    }
    ws.run("merge", "s1", "s2").exits(0);
    assertThat(ws.record()).isEqualTo(record);
    ws.shell("rm .specsweep/runs/*-run/summary.json");
    assertThat(ws.run("run", "--resume").exits(0).out()).contains("5 cases", "2 resumed");
    assertThat(ws.record()).isEqualTo(record);
  }

  @Test
  void withoutAReferenceAFixedCrashMayUncoverFailures() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceAll("(?s)\\[reference].*", "[cases]\nprotocol = 'tap'\n"));
    ws.spec("a.sh", "echo 1..2; echo ok");
    ws.spec("b.sh", "echo 1..1; echo ok; exit 1");
    ws.spec("c.sh", "echo '1..0 # SKIP not here'");
    ws.run("run").exits(0);
    assertThat(rows())
        .containsExactly(
            "a.sh CRASH aborted after 1 of 2 cases",
            "a.sh::1 MATCH",
            "b.sh DIFF exit, got 1, want 0 cases; exit",
            "b.sh::1 MATCH",
            "c.sh SKIP subject skips: not here");
    ws.spec("a.sh", "echo 1..2; echo ok; echo not ok");
    ws.run("check", "--allow-improved").exits(0);
    ws.spec("a.sh", "echo 1..2; echo not ok; echo ok");
    ws.run("check", "--allow-improved").exits(1);
  }

  @Test
  void aCaseThatComesAndGoesIsUnstableAndCanBeSetAside() {
    ws.config(PATTERN);
    sides(
        "a.sh",
        "echo ok 1; mkdir OUTSIDE/once 2>&- && echo 'ok a/*' || { rmdir OUTSIDE/once; echo 'bad a/*'; }",
        "echo ok 1");
    JsonNode json = ws.run("verify", "--json").exits(1).json();
    assertThat(json.get("overrides").asText())
        .isEqualTo("[[override]]\nmatch = \"a.sh::a/\\\\*\"\nskip = \"unstable\"\n");
    ws.config(PATTERN + json.get("overrides").asText());
    assertThat(ws.run("verify").exits(0).err()).doesNotContain("matches no spec");
  }

  @Test
  void aSweepInWhichBothSidesFailEveryCaseProvesNothing() {
    ws.config(PATTERN);
    ws.spec("a.sh", "echo bad 1");
    ws.run("run").refuses("nothing was compared");
  }

  @Test
  void aBadTableIsRefusedAtItsLine() {
    ws.spec("a.sh", "echo ok 1");
    ws.config("[cases]\npattern = '(?P<result>ok)'\n");
    ws.run("run").refuses("specsweep.toml:9: cases.pattern", "(?P<name>");
    ws.config(PATTERN + "[split]\nat = 'x'\n");
    ws.run("run").refuses("remove [cases] or [split]");
  }

  @Test
  void thePresetsReadPerlNodeAndUnittest() {
    Needs.programs("perl", "node", "python3");
    ws.write(
        "t/a.t",
        "use Test::More; is(1, 2, 'adds'); subtest s => sub { ok 1, 'in'; done_testing }; done_testing;");
    ws.write(
        "js/a.js",
        "const t = require('node:test'); t.describe('d', () => { t.it('a # b', () => null.x); t.it('later', {todo: true}, () => {}); });");
    ws.write(
        "py/test_a.py",
        """
    import unittest
    class A(unittest.TestCase):
        def test_passes(self): print("ok", end="")
        def test_part(self):
            with self.subTest(): self.assertEqual(1, 2)
        @unittest.skip("no net")
        def test_skips(self): pass
    class B(A):
        @classmethod
        def setUpClass(cls): raise OSError("no")
    """);
    ws.write("py/test_b.py", "import unittest; raise unittest.SkipTest('not here')");
    Map<String, List<String>> wanted =
        Map.of(
            "tap t perl",
                List.of(
                    "a.t DIFF cases cases",
                    "a.t::adds DIFF got: '1' expected: '2' fails",
                    "a.t::s MATCH",
                    "a.t::s > in MATCH"),
            "tap js node --test-reporter=tap",
                List.of(
                    "a.js DIFF cases cases",
                    "a.js::d DIFF cases cases",
                    "a.js::d > a # b DIFF Cannot read properties of null (reading 'x') fails",
                    "a.js::d > later SKIP subject skips"),
            "unittest py python3",
                List.of(
                    "test_a.py DIFF cases cases",
                    "test_a.py::A.test_part DIFF AssertionError: 1 != 2 fails",
                    "test_a.py::A.test_part [subtest (<subtest>)] DIFF AssertionError: 1 != 2 fails",
                    "test_a.py::A.test_passes MATCH",
                    "test_a.py::A.test_skips SKIP subject skips: no net",
                    "test_a.py::setUpClass (B) DIFF OSError: no fails",
                    "test_b.py SKIP subject skips: not here"));
    wanted.forEach(
        (words, rows) -> {
          String[] parts = words.split(" ", 3);
          ws.shell("rm -f specsweep.toml");
          ws.run("init", "--preset", parts[0], "--suite", parts[1], "--subject", parts[2]).exits(0);
          ws.run("run").exits(0);
          assertThat(rows()).isEqualTo(rows);
        });
  }

  @Test
  void aResultAfterOtherOutputIsReadOrNamed() {
    ws.config(PATTERN);
    ws.spec("a.sh", "printf '\\357\\273\\277%s\\n' 'ok a' 'ok b'; echo 50%ok c; echo noise");
    assertThat(ws.run("run").exits(0).out()).contains("a.sh: 50%ok c").doesNotContain("noise");
    assertThat(rows()).containsExactly("a.sh MATCH", "a.sh::a MATCH", "a.sh::b MATCH");
    assertThat(ws.run("check").exits(0).out()).contains("a.sh: 50%ok c");
    ws.config(PATTERN.replace("'^", "'\\A"));
    assertThat(ws.run("run").exits(0).out()).doesNotContain("50%ok");
  }

  @Test
  void tapNamesAGluedPointAndATodoThatPasses() {
    ws.config("[cases]\nprotocol = 'tap'\n");
    sides("a.sh", prints("1..2", "ok 1", "..not ok 2"), prints("1..2", "ok 1", "ok 2"));
    ws.spec(
        "b.sh",
        prints("\ufeff1..3 todo 1 2;", "ok 1 # (b.t TODO?!)", "not ok 2", "ok 3 - c # TODO"));
    assertThat(ws.run("run").exits(0).out())
        .contains("a.sh: ..not ok 2", "TODO:\n  b.sh::1\n  b.sh::c\n");
    assertThat(rows()).contains("b.sh MATCH", "b.sh::2 SKIP subject skips");
  }

  @Test
  void twinsThatCannotBePairedExcuseNothing() {
    ws.config(PATTERN);
    sides(
        "a.sh",
        prints("bad fewer", "bad more", "ok more", "ok same", "bad same", "bad all", "ok skip"),
        prints(
            "bad fewer",
            "ok fewer",
            "bad more",
            "ok same",
            "bad same",
            "bad all",
            "bad all",
            "ok skip",
            "later skip"));
    ws.run("run").exits(0);
    assertThat(rows())
        .contains(
            "a.sh::fewer DIFF bad fails",
            "a.sh::more DIFF bad fails",
            "a.sh::same (2) SKIP reference fails too",
            "a.sh::all SKIP reference fails too",
            "a.sh::skip (2) DIFF not run not run");
  }

  @Test
  void aFailingCaseThatVanishesIsNoProgress() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceAll("(?s)\\[reference].*", "")
            + PATTERN
            + "[compare]\nskipped = '^SKIP'\n");
    ws.spec("a.sh", "echo ok a; echo bad b; echo SKIP; exit 1");
    ws.run("run").exits(0);
    assertThat(rows()).contains("a.sh::b DIFF bad fails");
    for (String worse :
        List.of("echo ok a", "echo ok a; echo bad b; exit 139", "echo ok a; kill -SEGV $$")) {
      ws.spec("a.sh", worse);
      ws.run("check", "--allow-improved").exits(1);
      ws.run("check", "--allow-improved", "a.sh::b").exits(1);
    }
  }
}

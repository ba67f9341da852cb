package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The script of the unittest preset. */
@Tag("slow")
class UnittestTest {
  private static final String HEAD = "import sys, unittest\nclass T(unittest.TestCase):\n";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void needsPython() {
    Needs.programs("python3");
  }

  private List<String> sweep(String reference) {
    ws.shell("rm -f specsweep.toml");
    ws.run(
            "init",
            "--preset",
            "unittest",
            "--suite",
            "t",
            "--subject",
            "python3",
            "--reference",
            reference)
        .exits(0);
    ws.run("run").exits(0);
    return ws.rows().stream().map(row -> row.replace('\t', ' ')).toList();
  }

  private void subjectFails(String numbers) {
    ws.write(
        "t/test_a.py",
        HEAD
            + """
              def test_n(self):
                for n in range(4):
                  with self.subTest(n=n): assert n not in ([0, 3] if sys._xoptions else [%s]), 'no'
            """
                .formatted(numbers));
  }

  @Test
  void eachFailedSubtestHasARowUntilItPasses() {
    subjectFails("0, 1");
    ws.write("t/test_b.py", HEAD + "  def test_b(self): pass");
    assertThat(sweep("python3 -Xreference"))
        .containsExactly(
            "test_a.py DIFF cases cases",
            "test_a.py::T.test_n SKIP reference fails too",
            "test_a.py::T.test_n [subtest (n=0)] SKIP reference fails too",
            "test_a.py::T.test_n [subtest (n=1)] DIFF AssertionError: no fails",
            "test_b.py MATCH",
            "test_b.py::T.test_b MATCH");
    subjectFails("0, 1, 2");
    assertThat(ws.run("check", "--allow-improved").exits(1).out()).contains("(n=2)");
    subjectFails("");
    ws.run("check", "--allow-improved").exits(0);
  }

  @Test
  void noOutcomeHidesAnother() {
    ws.write(
        "t/test_a.py",
        HEAD
            + """
              def test_all(self):
                with self.subTest(n=0): self.skipTest('no')
              def test_late(self):
                for n in range(2):
                  with self.subTest(): assert sys._xoptions or n == 0, 'no'
                assert sys._xoptions, 'late'
              def test_one(self):
                with self.subTest(n=0): self.skipTest('no')
                with self.subTest(n=1): pass
              def test_stops(self):
                if not sys._xoptions: raise KeyboardInterrupt
            """);
    assertThat(sweep("python3 -Xreference"))
        .contains(
            "test_a.py::T.test_all SKIP subject skips: no",
            "test_a.py::T.test_late [subtest (<subtest>) #2] DIFF AssertionError: no fails",
            "test_a.py::T.test_late [subtest outside] DIFF AssertionError: late fails",
            "test_a.py::T.test_one MATCH",
            "test_a.py::T.test_one [subtest (n=0)] SKIP subject skips: no",
            "test_a.py::T.test_stops DIFF KeyboardInterrupt fails");
  }

  @Test
  void testsOfAPackageRunAsUnderUnittest() {
    ws.write("t/__init__.py", "");
    ws.write(
        "t/test_a.py",
        "import multiprocessing, os, warnings\ndef f(): return 2\n"
            + HEAD
            + """
              def test_pool(self):
                with multiprocessing.get_context('spawn').Pool(1) as pool:
                  assert pool.apply_async(f).get(60) == 2
              def test_warns(self):
                with warnings.catch_warnings(record=True) as seen: warnings.warn('old', DeprecationWarning)
                assert seen
              def test_with_another_pid(self): os.getpid = lambda: -1
            """);
    assertThat(sweep("python3")).hasSize(4).allMatch(row -> row.endsWith(" MATCH"));
  }

  @Test
  void noFileIsTakenForAStandardModuleOrTheReverse() {
    ws.write("difflib.py", "raise OSError");
    ws.write("t/sub/colorsys.py", "raise OSError");
    ws.write("t/sub/helper.py", "");
    ws.write("t/sub/test_a.py", HEAD + "  def test_a(self): import colorsys, helper");
    ws.write("t/json/tool.py", HEAD + "  def test_a(self): self.fail()");
    assertThat(sweep("python3")).contains("sub/test_a.py::T.test_a MATCH");
    ws.shell("sed -i 's|test[*].py|{test_a,tool}.py|; /^.reference/,/^$/d' specsweep.toml");
    assertThat(ws.run("show", "json/tool.py").exits(1).out()).contains("name of another module");
  }

  @Test
  void aRefreshWritesTheScriptAnew() {
    ws.run("init", "--refresh").refuses("there is no specsweep_unittest.py");
    ws.write("t/test_a.py", HEAD + "  def test_a(self): pass");
    sweep("python3");
    String script = ws.read("specsweep_unittest.py");
    ws.write("specsweep_unittest.py", "print('unittest: ok\\tT.test_a\\t\\nunittest: ran 1')");
    String config = ws.read("specsweep.toml");
    ws.write("specsweep.toml", config.replaceAll("batch = .*\n", ""));
    ws.run("init", "--refresh").exits(0);
    assertThat(ws.read("specsweep.toml")).contains("batch = ", "version = ").isEqualTo(config);
    assertThat(ws.read("specsweep_unittest.py")).isEqualTo(script);
    ws.run("check").exits(0);
  }

  @Test
  void aBatchCarriesNothingFromOneModuleToTheNext() {
    for (String name : List.of("a", "b", "c", "d", "e")) {
      ws.write(
          "t/test_" + name + ".py",
          HEAD + "  def test_a(self): assert not hasattr(sys, 'seen'); sys.seen = 1");
    }
    assertThat(sweep("python3")).allMatch(row -> row.endsWith(" MATCH"));
    ws.shell("rm -r .specsweep/cache");
    assertThat(ws.run("check").exits(0).out()).contains("2 confirmed by short cuts");
    assertThat(ws.measurements()).filteredOn(run -> run.has("batched")).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"open(os.environ['TMPDIR'] + '/left', 'w').close()", "os.system('sleep 0.2 &')"})
  void aBatchEndsWithAModuleThatLeavesSomethingBehind(String code) {
    for (String name : List.of("a", "b", "c", "d", "e", "f")) {
      ws.write(
          "t/test_" + name + ".py",
          HEAD
              + "  def test_a(self):\n    import os\n    assert not os.listdir(os.environ['TMPDIR'])\n    "
              + code);
    }
    sweep("python3");
    ws.run("check", "-j", "1").exits(0);
    assertThat(ws.shell("cat .specsweep/unfit_for_batches 2>/dev/null || true"))
        .doesNotContain("test_");
    if (code.contains("sleep")) {
      assertThat(ws.measurements()).noneMatch(run -> run.has("batched"));
    }
  }
}

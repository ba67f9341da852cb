package dev.specsweep.sweep.command.perf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The cases time themselves, with figures that their scripts state, so no test here depends on a
 * clock.
 */
@Tag("slow")
class PerfTest {
  private static final String PLAN =
      """
      [perf]
      build = ["sh", "-c", "sh -n src/lang && cp src/lang lang && chmod +x lang"]
      binary = "lang"
      measured = ["src"]
      warmup = 1
      samples = 4
      [[perf.case]]
      name = "loop"
      command = ["{bin}", "loop"]
      batches = true
      p95 = "150ns"
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  private void lang(String file, int nanos, int checksum) {
    ws.write(
        file,
        "#!/bin/sh\necho '{\"ns_per_op\": ["
            + nanos
            + ", 1, 999], \"iterations\": 5, \"checksum\": "
            + checksum
            + "}'\n");
    ws.shell("chmod +x " + file);
  }

  @BeforeEach
  void twoExecutables() {
    ws.write("specsweep.toml", PLAN);
    lang("base", 100, 1);
    lang("head", 100, 1);
  }

  private Reply compare(String... more) {
    return ws.run(
        Stream.concat(Stream.of("perf", "compare", "base", "head"), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void sidesTakeBalancedTurnsInFreshFolders() {
    ws.write(
        "specsweep.toml",
        "[perf]\nwarmup = 0\nsamples = 4\nmin-delta = '1h'\n[[perf.case]]\nname = 'a'\ncommand = ['{bin}']\nexit = 3\n");
    for (String side : List.of("base", "head")) {
      ws.write(
          side,
          "#!/bin/sh\nprintf "
              + side.charAt(0)
              + " >> "
              + ws.outside()
              + "/order; ls -A . $HOME | wc -l; touch left $HOME/left; exit 3\n");
    }
    assertThat(compare().exits(0).out().lines()).last().isEqualTo("VERDICT: green (1 ~)");
    assertThat(ws.outside().resolve("order")).hasContent("bhhbhbbh");
  }

  @Test
  void aSlowdownIsRedAfterMoreRoundsAndAWrongAnswerIsNeverFaster() {
    lang("head", 200, 1);
    assertThat(compare("--json").exits(1).json().at("/cases/0/head/samples")).hasSize(12);
    assertThat(compare("--format", "markdown").out())
        .contains("| MAJOR | loop | 100 ns | 200 ns | +100.0% |")
        .endsWith("VERDICT: red (1 MAJOR)\n");
    assertThat(compare("--format", "bencher").json().at("/loop/latency/value").asDouble())
        .isCloseTo(200, org.assertj.core.data.Offset.offset(1e-6));
    compare("--smoke").exits(0);
    lang("base", 900, 2);
    assertThat(compare().exits(0).out())
        .contains("DIFFER", "VERDICT: yellow")
        .doesNotContain("faster");
  }

  @Test
  void aCrashIsRedAndHasNoTime() {
    ws.write("head", "#!/bin/sh\nkill -SEGV $$\n");
    assertThat(compare().exits(1).out()).contains("FAILED", "head: SIGSEGV");
    assertThat(
            ws.run("perf", "run", "--bin", "head", "--json")
                .exits(1)
                .json()
                .at("/cases/0/median_ms")
                .isNull())
        .isTrue();
    compare("--case", "none").refuses("selects nothing");
    ws.run("perf", "compare", "base", "no-such-thing")
        .refuses("neither an executable nor a revision");
  }

  @Test
  void aPinnedCaseHasOneCore() {
    String core =
        ProcFiles.read("/proc/self/status")
            .replaceAll("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1");
    ws.write(
        "specsweep.toml",
        "[[perf.case]]\nname = 'a'\ncommand = ['sh', '-c', '[ $(nproc) = 1 ]']\n");
    ws.run("perf", "run", "--bin", "base", "--samples", "2", "--pin", core).exits(0);
    ws.run("perf", "run", "--bin", "base", "--pin", "5000").refuses("cannot pin");
  }

  @Test
  void theSelftestIsQuietOnOneBinaryAndFiresOnASlowdown() {
    assertThat(ws.run("perf", "selftest", "--bin", "base").exits(0).out())
        .contains("20 of 20", "A slowdown of 2 was MAJOR");
    ws.write(
        "specsweep.toml",
        PLAN.replace("batches = true", "").replace("[perf]", "[perf]\nmin-delta = '1h'"));
    ws.run("perf", "selftest", "--bin", "base").exits(1);
  }

  private Reply budget(String result) {
    ws.write("result.json", result);
    return ws.run("perf", "budget", "result.json");
  }

  @Test
  void budgetsFailClosed() {
    Reply run = ws.run("perf", "run", "--bin", "base", "--samples", "20", "--json").exits(0);
    String result = run.out();
    assertThat(run.json().fieldNames())
        .toIterable()
        .containsExactly("schema", "binary", "host", "protocol", "cases");
    assertThat(run.json().at("/binary/sha256").asText())
        .isEqualTo(ws.shell("sha256sum base").substring(0, 64));
    budget(result).exits(0);
    budget(result.replace("100.0,", "151.0,")).exits(1);
    budget(result.replace("\"loop\"", "\"other\"")).exits(1);
    budget(result.replace("999.0", "-5")).exits(1);
    budget(result.replaceFirst("\"p95_ms\" : [^,]*", "\"p95_ms\" : 0")).exits(1);
    budget(result.replaceFirst("\"p95_ms\" : [^,]*", "\"p95_ms\" : NaN")).exits(1);
    budget(ws.run("perf", "run", "--bin", "base", "--samples", "19", "--json").out()).exits(1);
    budget(result.replace("perf-run/1", "perf-run/2")).refuses("schema");
    budget(result.replace("\"cpu_ms\"", "\"cpu\"")).refuses("cpu_ms\" is missing");
    budget(result.replace("\"cpu_ms\"", "\"cpu\": 1, \"cpu_ms\"")).refuses("unknown field");
    budget(result.substring(0, 200)).refuses("not JSON");
    budget(ws.run("perf", "run", "--bin", "base", "--inject-slowdown", "0.5", "--json").out())
        .refuses("--inject-slowdown");
    ws.write("specsweep.toml", PLAN.replace("[perf]", "[perf]\nmax-size = 10"));
    assertThat(budget(result).exits(1).out()).contains("FAIL  binary size");
    ws.write("specsweep.toml", PLAN.replace("p95 =", "#"));
    budget(result).refuses("no budget");
  }

  private void commit(String change) {
    ws.shell(
        change
            + "; git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm change");
  }

  private Reply gate() {
    return ws.run("gate", "receipt", "--base", "main");
  }

  private void aBranchOffMain() {
    Needs.programs("git");
    lang("src/lang", 100, 1);
    commit("rm base head; git init -q -b main");
    ws.shell("git checkout -qb work");
  }

  @Test
  void aReceiptSurvivesDocsAndGoesStaleWithCodeOnEitherSide() {
    aBranchOffMain();
    commit("echo text > README");
    assertThat(gate().exits(0).out()).contains("no measured code changed");
    lang("src/lang", 101, 1);
    ws.run("perf", "compare", "main").exits(0);
    ws.run("perf", "compare", "main", "--record").refuses("uncommitted");
    commit("true");
    assertThat(gate().exits(1).out()).contains("no receipt");
    Stream.of("--smoke", "--case=loop", "--inject-slowdown=2", "--samples=2")
        .forEach(flag -> ws.run("perf", "compare", "main", "--record", flag).refuses("--record"));
    ws.run("perf", "compare", "main", "--record").exits(0);
    commit("echo more >> README; echo '# a comment' >> specsweep.toml");
    gate().exits(0);
    assertThat(ws.path("lang")).doesNotExist();

    commit("echo >> src/lang");
    assertThat(gate().exits(1).out()).contains("stale, as the head's");
    commit("git revert -n HEAD");
    gate().exits(0);
    commit("git checkout -q main; touch src/other");
    ws.shell("git checkout -q work");
    assertThat(gate().exits(1).out()).contains("stale, as the base's");
  }

  @Test
  void oneProgramThatIsTimedTwiceIsNotGreen() {
    aBranchOffMain();
    commit("echo other > src/more");
    assertThat(ws.run("perf", "compare", "main").exits(0).out())
        .contains("VERDICT: yellow", "the sources differ and the builds do not");
  }

  @Test
  void aRedReceiptPassesOnlyWithAReason() {
    aBranchOffMain();
    lang("src/lang", 200, 1);
    commit("true");
    ws.run("perf", "compare", "main", "--record").exits(1);
    String receipt = ws.read("perf-receipt.md");
    gate().exits(1);
    ws.write("perf-receipt.md", receipt + "Signed-off-by: test\n");
    gate().exits(1);
    ws.write("perf-receipt.md", receipt.replace("VERDICT: red", "VERDICT: green"));
    gate().exits(1);
    ws.write(
        "perf-receipt.md",
        receipt
            .replace("**Accepted:** -", "**Accepted:**\nthe check\nis needed")
            .replace("\n", "\r\n"));
    assertThat(gate().exits(0).err()).contains("accepted: the check is needed");
  }

  @Test
  void aComparisonOfNoCaseIsNoGreenReceipt() {
    aBranchOffMain();
    ws.shell("git checkout -q main");
    ws.write("specsweep.toml", PLAN.substring(0, PLAN.indexOf("[[perf.case]]")));
    commit("true");
    ws.shell("git checkout -q -B work");
    ws.write("specsweep.toml", PLAN);
    commit("true");
    assertThat(ws.run("perf", "compare", "main", "--record").exits(0).out())
        .contains("VERDICT: yellow (1 new), no case was compared");
    assertThat(gate().exits(1).out()).contains("no case was compared");
    String receipt = ws.read("perf-receipt.md");
    ws.write("perf-receipt.md", receipt.replace("VERDICT: yellow", "VERDICT: green"));
    gate().exits(1);
    ws.write("perf-receipt.md", receipt.replace("**Accepted:** -", "**Accepted:** the first case"));
    gate().exits(0);
  }

  @Test
  void aBranchThatLoosensItsThresholdsPassesWithAWarning() {
    aBranchOffMain();
    lang("src/lang", 200, 1);
    ws.write("specsweep.toml", PLAN.replace("[perf]", "[perf]\nminor = '200%'\nmajor = '300%'"));
    commit("true");
    ws.run("perf", "compare", "main", "--record").exits(0);
    assertThat(gate().exits(0).err()).contains("its own thresholds: minor 200%");
  }

  @Test
  void eachRevisionRunsItsOwnCasesAndMustBuild() {
    aBranchOffMain();
    ws.write("specsweep.toml", PLAN.replace("name = \"loop\"", "name = \"renamed\""));
    assertThat(ws.run("perf", "compare", "main").exits(1).out())
        .containsPattern("lost +loop")
        .containsPattern("new +renamed");
    ws.write("src/lang", "(");
    ws.run("perf", "compare", "main").refuses("does not build");
  }

  @Test
  void theLuaExampleRunsWithEqualAnswers() {
    Needs.programs("lua5.4", "luajit");
    assertThat(
            ws.run(
                    "perf",
                    "compare",
                    "lua5.4",
                    "luajit",
                    "--smoke",
                    "-c",
                    Workspace.CHECKOUT + "/examples/lua")
                .exits(0)
                .out())
        .contains("VERDICT: green");
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CiTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aRecord() {
    ws.config("");
    ws.spec("a.sh", "echo x; echo y", "1\n2");
    ws.spec("b.sh", "echo x", "1");
    ws.spec("c.sh", "echo 1", "1");
    ws.run("run").exits(0);
  }

  @Test
  void theRatchetPassesProgressAndNothingElse() {
    ws.spec("a.sh", "echo 1; echo y", "1\n2");
    ws.spec("b.sh", "echo 1", "1");
    ws.spec("new.sh", "echo");
    ws.run("check").exits(1);
    ws.run("check", "--allow-improved").exits(0);
    ws.shell("rm specs/c.sh");
    ws.run("check", "--allow-improved").exits(1);
  }

  @Test
  void aSpecCanNeitherBreakTheXmlNorCommandTheWorkflow() throws Exception {
    ws.spec(
        "c.sh",
        "printf '::error::a\\r::stop-commands::b ##[error]c ]]><x>\\0\\n::warning::d\\n'",
        "1");
    ws.spec("::set-env\n::x.sh", "echo");
    Reply reply = ws.run("check", "--format", "github", "--junit", "out/junit.xml").exits(1);
    assertThat((reply.out() + reply.err()).lines().filter(line -> line.strip().startsWith("::")))
        .hasSize(2)
        .allMatch(line -> line.matches("::(error|notice) file=specs/.*"));
    assertThat(reply.out()).doesNotContain("##[");
    var report =
        javax.xml.parsers.DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(ws.path("out/junit.xml").toFile());
    assertThat(report.getElementsByTagName("testcase").getLength()).isEqualTo(4);
    assertThat(report.getElementsByTagName("failure").getLength()).isEqualTo(2);
  }

  @Test
  void theJunitReportCannotReplaceTheRecordOrTheConfig() {
    ws.run("check", "--junit", "record/../record/verdicts.tsv").refuses("--junit");
    ws.run("check", "--junit", "specsweep.toml").refuses("--junit");
    ws.run("check").exits(0);
  }

  @Test
  void diffTakesRecordsAndRevisions() {
    Needs.programs("git");
    ws.shell(
        "git init -q; git add .; git -c user.name=test -c user.email=test@example.invalid commit -qm one; cp -R record old");
    ws.run("diff", "HEAD").exits(0);
    ws.spec("a.sh", "echo z; echo y", "1\n2");
    ws.spec("b.sh", "echo");
    ws.spec("c.sh", "echo $1");
    ws.run("run").exits(0);
    assertThat(ws.run("diff", "HEAD", "record").exits(1).out())
        .containsSubsequence(
            "regressed  c.sh",
            "fixed      b.sh",
            "1 row moved, neither for better nor for worse:\n  a.sh");
    assertThat(ws.run("diff", "old/verdicts.tsv", "HEAD:record/verdicts.tsv").exits(0).out())
        .isEqualTo("no row moved\n");
    assertThat(
            ws.run("diff", "old", "record", "--json").exits(1).json().at("/fixed/0/spec").asText())
        .isEqualTo("b.sh");
    assertThat(ws.run("diff", "HEAD", "--format", "markdown").exits(1).out())
        .contains("### Regressed (1)");
    ws.run("diff", "no-such-branch").refuses("neither a record nor a revision");
    ws.run("diff", "--", "--help").refuses("neither a record nor a revision");
  }

  @Test
  void theJobSummaryHasEveryFindingAsText() {
    IntStream.range(0, 12).forEach(i -> ws.spec("n" + i + ".sh", "echo '<b>|x'", "1"));
    ws.write("summary.md", "earlier\n");
    ws.environment.put("GITHUB_STEP_SUMMARY", "summary.md");
    ws.run("check", "--format", "github").exits(1);
    assertThat(ws.read("summary.md"))
        .startsWith("earlier\n### specsweep check failed: 12 rows moved")
        .doesNotContain("<b>|");
    assertThat(ws.read("summary.md").lines().filter(line -> line.startsWith("| n"))).hasSize(12);
  }

  @Test
  void anOverrideThatMatchesNothingIsNamed() {
    ws.write("specs/data/x.txt", "");
    ws.config(
        "[[override]]\nmatch = ['a.sh', 'typo/**', 'data']\ncpu = 9\n[[override]]\nmatch = 'data'\nskip = 'later'\n");
    assertThat(
            ws.run("run").exits(0).err().lines().filter(line -> line.contains("matches no spec")))
        .hasSize(2)
        .allMatch(line -> line.contains("specsweep.toml:9:"));
  }

  @Test
  void aRegressionIsNamedOnceAtTheLineOfItsError() {
    Needs.programs("git");
    ws.shell(
        "git init -q; git add .; git -c user.name=test -c user.email=test@example.invalid commit -qm one");
    ws.spec("c.sh", "\nno-such-command", "1");
    ws.environment.putAll(Map.of("GITHUB_STEP_SUMMARY", "summary.md", "GITHUB_ACTIONS", "true"));
    Reply reply = ws.run("check", "--against", "HEAD", "--format", "github").exits(1);
    assertThat((reply.out() + reply.err()).lines().filter(line -> line.contains("c.sh")))
        .singleElement()
        .asString()
        .startsWith("::error file=specs/c.sh,line=3,");
    assertThat(ws.read("summary.md")).containsOnlyOnce("c.sh");
    assertThat(ws.run("check", "--against", "HEAD").out()).containsOnlyOnce("c.sh");
  }

  @Test
  void aSweepEndsWithItsTotalsAndItsVerdictAndSaysPlacesInWords() {
    ws.spec("c.sh", "printf '1\\n2\\nx\\ny\\nz\\n'; exit 1", "1\n2\n3");
    assertThat(ws.run("check").exits(1).out())
        .matches(
            "regressed  c.sh.*\n.*\\(line 3 is wrong, 2 extra lines follow it, and the exit status differs\\)\n\n3 specs: .*\nFailed: .*\n");
  }

  @Test
  void afterAChangeOfRulesNoMoveIsCalledBetterOrWorse() {
    ws.config("[compare]\nmasks = [{ pattern = 'x', with = '1' }]\n");
    assertThat(ws.run("run").exits(0).out())
        .contains("2 rows moved under the new rules")
        .doesNotContain("fixed", "better");
  }

  @Test
  void aMissingRecordIsReportedBeforeTheBuildAndAsJsonToo() {
    ws.set("subject", "build = ['touch', 'built']\nsources = 'specsweep.toml'");
    ws.shell("rm -r record");
    assertThat(ws.run("check", "--json").exits(2).json().get("error").asText())
        .contains("specsweep run");
    assertThat(ws.path("built")).doesNotExist();
    assertThat(ws.run("check", "--format=json", "--no-such").exits(2).json().get("error").asText())
        .contains("--no-such");
  }

  @Test
  void showSaysWhenOnlyTheOrderDiffersOrTheReferenceFails() {
    ws.spec("a.sh", "echo 2; echo 1", "1\n2");
    assertThat(ws.run("show", "a.sh").out()).contains("compare.order");
    ws.spec("a.sh", "[ $1 = subject ] || { echo 'fatal: no' >&2; exit 2; }");
    assertThat(ws.run("show", "a.sh").out())
        .contains("the reference fails: fatal: no")
        .doesNotContain("compare.order");
  }

  @Test
  void aLongListOfWrongLinesIsCounted() {
    ws.spec("c.sh", "seq 40 | sed \"s/[05]$/$1/\"");
    assertThat(ws.run("check").out()).contains("(lines 5, 10, 15, 20, 25 and 3 more are wrong)");
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
class SubjectsTest {
  private static final String SUITE =
      """
      sandbox.host = "writable"
      [suite]
      root = "specs"
      include = ["**/*.sh"]
      [reference]
      command = ["sh", "{spec}", "reference"]
      """;
  private static final String TWO =
      SUITE
          + """
      [subjects.good]
      command = ["sh", "{spec}", "good"]
      [subjects."bad.1"]
      command = ["sh", "{spec}", "bad"]
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void twoSubjects() {
    ws.write("specsweep.toml", TWO);
    ws.spec("a/same.sh", "echo $1 >> OUTSIDE/runs; echo same");
    ws.spec("b/differs.sh", "[ $1 = bad ] && echo wrong || echo right");
  }

  private String record(String subject) {
    return ws.read("record/" + subject + "/verdicts.tsv");
  }

  /** Who ran the one spec that says so, since this was last asked. */
  private List<String> runs() {
    return ws.shell("cat $OUTSIDE/runs; : > $OUTSIDE/runs").lines().toList();
  }

  @Test
  void threeLuasTakeFourRunsForEachSpecAndGetTheRecordsThatTheyHaveAlone() {
    Needs.programs("lua5.1", "lua5.3", "lua5.4", "luajit");
    ws.environment.put("EXAMPLE", Workspace.CHECKOUT.resolve("examples/lua-versions").toString());
    ws.shell("rm -r specs; cp -R \"$EXAMPLE/specs\" \"$EXAMPLE/specsweep.toml\" .");
    int specs =
        ws.run("run", "-j", "3", "--json").exits(0).json().at("/subjects/luajit/total").asInt();
    assertThat(
            ws.shell("cat .specsweep/runs/2*/measurements.jsonl")
                .lines()
                .filter(line -> !line.contains("\"shared\":true")))
        .hasSize(4 * specs)
        .hasSizeGreaterThan(100);
    for (String lua : List.of("lua5.1", "lua5.3", "luajit")) {
      ws.write(
          "alone.toml",
          "suite = { root = 'specs', include = '**/*.lua' }\nsubject.command = ['"
              + lua
              + "', '{spec}']\nreference.command = ['lua5.4', '{spec}']\nlimits.cpu = '2s'\nrecord.dir = 'alone'\n");
      ws.run("run", "-c", "alone.toml", "-j", "1").exits(0);
      assertThat(record(lua)).isEqualTo(ws.read("alone/verdicts.tsv")).contains("MATCH", "DIFF");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void theReferenceRunsOnceUnlessASubjectsOverrideChangesItsRun(String isolation) {
    Needs.isolation(isolation);
    String common = "sandbox.isolation = '" + isolation + "'\n";
    String own = "env = { A = '1' }\n";
    String override = "[[override]]\nmatch = 'b'\nargs = ['more']\ncpu = 3\n";
    ws.write("specsweep.toml", common + TWO + own + override + "subjects = 'bad.1'\n");
    ws.spec("b/args.sh", "[ $1 = reference ] && echo $2 || echo");
    ws.spec("large.sh", "seq 200000; [ $1 = bad ] && echo more; :");
    ws.spec("writes.sh", "echo $1 >> left; wc -l < left");
    ws.run("run", "-j", "1").exits(0);
    assertThat(runs()).containsExactly("reference", "good", "bad");
    List<String> together = List.of(record("good"), record("bad.1"));
    assertThat(together.get(0)).doesNotContain("DIFF", "override");
    assertThat(together.get(1)).contains("b/args.sh\tDIFF", "large.sh\tDIFF", "writes.sh\tMATCH");
    ws.run("check", "-j", "4").exits(0);
    for (String alone :
        List.of("['sh', '{spec}', 'good']\n", "['sh', '{spec}', 'bad']\n" + own + override)) {
      ws.write("specsweep.toml", common + SUITE + "[subject]\ncommand = " + alone);
      ws.run("run").exits(0);
      assertThat(ws.record()).isEqualTo(together.get(alone.contains("good") ? 0 : 1));
    }
  }

  @Test
  void aReferenceThatIsStoppedIsStoppedOnce() {
    ws.write("specsweep.toml", TWO + "[limits]\ncpu = '200ms'\n");
    ws.spec("loops.sh", "echo loop >> OUTSIDE/runs; while :; do :; done");
    ws.run("run", "-j", "1").exits(0);
    assertThat(runs()).containsOnlyOnce("loop");
    assertThat(List.of(record("good"), record("bad.1")))
        .allMatch(record -> record.contains("loops.sh\tSTOPPED\treference cpu"));
  }

  @Test
  void aStaleCacheThatOneSubjectNoticesIsDroppedForAll() {
    ws.set("reference", "version = ['echo', '1']");
    ws.spec("b/differs.sh", "[ $1 = reference ] && cat OUTSIDE/answer || cat OUTSIDE/$1");
    ws.spec("c.sh", "[ $1 = reference ] && cat OUTSIDE/answer || echo old");
    ws.shell("cd $OUTSIDE; echo old | tee answer good bad");
    ws.run("run").exits(0);
    runs();
    ws.run("run").exits(0);
    assertThat(runs()).containsExactly("good", "bad");
    ws.shell("cd $OUTSIDE; echo new | tee answer bad");
    ws.run("run").exits(0);
    assertThat(record("good")).contains("b/differs.sh\tDIFF", "c.sh\tDIFF");
    assertThat(record("bad.1")).contains("b/differs.sh\tMATCH", "c.sh\tDIFF");
  }

  @Test
  void checkFailsForTheOneSubjectThatGotWorseAndNamesIt() {
    ws.run("run").exits(0);
    ws.spec("a/same.sh", "[ $1 = bad ] && exit 3; :");
    assertThat(ws.run("check", "--junit", "out.xml", "--format", "github").exits(1).out())
        .contains("::bad.1: a/same.sh regressed", "1 row moved (1 regressed) under bad.1.")
        .doesNotContain("== good");
    assertThat(ws.read("out.xml"))
        .contains(
            "name=\"bad.1/a\" tests=\"1\" failures=\"1\"",
            "name=\"good/a\" tests=\"1\" failures=\"0\"");
    JsonNode json = ws.run("check", "--json").exits(1).json();
    assertThat(List.of(json.get("ok"), json.at("/subjects/good/ok"), json.at("/subjects/bad.1/ok")))
        .map(JsonNode::asText)
        .containsExactly("false", "true", "false");
    ws.run("check", "--subject", "good").exits(0);
    ws.write(
        "specsweep.toml", TWO + "[[override]]\nmatch = 'a'\nsubjects = 'good'\ntags = 'one'\n");
    ws.run("check", "--subject", "bad.1", "--tag", "one").exits(1);
    ws.run("check", "--subject", "god").refuses("--subject", "good, bad.1");
  }

  @Test
  void eachCommandTakesASubject() {
    Needs.programs("git");
    ws.run("run", "--subject", "good").exits(0);
    assertThat(ws.path("record/bad.1")).doesNotExist();
    ws.run("gate", "record").refuses("record/bad.1/verdicts.tsv");
    ws.run("gate", "record", "--subject", "good").exits(0);
    ws.run("check").refuses("record/bad.1/verdicts.tsv");
    ws.run("run").exits(0);
    ws.run("gate", "record").exits(0);
    runs();
    ws.run("run", "--failed").exits(0);
    assertThat(runs()).isEmpty();
    assertThat(
            Stream.of("good", "bad.1")
                .map(
                    name ->
                        ws.run("profile", "--subject", name, "--json").json().get("total").asInt()))
        .containsExactly(0, 1);
    assertThat(ws.run("profile", "--json").json().get("cpu").fieldNames())
        .toIterable()
        .containsExactly("good", "bad.1", "reference", "harness");
    assertThat(ws.run("show", "b/differs.sh").exits(1).out())
        .contains("== good\nb/differs.sh  MATCH", "== bad.1\nb/differs.sh  DIFF");
    ws.run("show", "b/differs.sh", "--subject", "good").exits(0);
    assertThat(ws.run("causes").out())
        .contains("== good\nEvery row is MATCH.\n== bad.1\n    1  DIFF");
    assertThat(ws.run("verify", "--json").exits(0).json().at("/subjects/bad.1/rounds")).hasSize(2);
    ws.run("reduce", "b/differs.sh").refuses("--subject", "good, bad.1");
    ws.run("reduce", "b/differs.sh", "--subject", "good").refuses("is MATCH");
    ws.run("bisect", "b/differs.sh", "--good", "HEAD").refuses("--subject");
    ws.run("report", "--badge", "b.svg").refuses("{subject}");
    ws.run("report", "--badge", "{subject}.svg").exits(0);
    assertThat(ws.read("bad.1.svg")).contains("bad.1 conformance: 50% (1/2), 0 skipped");
    ws.run("report", "--html", "record/good/STATUS.md").refuses("--html");
    ws.shell(
        "git init -q; git add record; git -c user.name=test -c user.email=test@example.invalid commit -qm one");
    ws.spec("b/differs.sh", "echo");
    ws.run("run").exits(0);
    assertThat(ws.run("diff", "HEAD").exits(1).out())
        .contains("== good\nno row moved\n== bad.1\nfixed");
    ws.run("diff", "HEAD", "--subject", "good").exits(0);
    assertThat(ws.run("matrix", "HEAD", "record", "--subject", "bad.1", "--disagree").out())
        .contains("bad.1@HEAD  bad.1@record  spec\nDIFF        MATCH         b/differs.sh\n");
    ws.write("specsweep.toml", TWO + "[subjects.young]\ncommand = ['sh', '{spec}']\n");
    ws.run("run").exits(0);
    assertThat(ws.run("diff", "HEAD", "--json").exits(1).json().at("/subjects/young/new"))
        .hasSize(2);
    ws.run("diff", "HEAD", "--subject", "young").refuses("of young");
  }

  @Test
  void noRecordIsWrittenIfOneCannotBe() {
    ws.run("run").exits(0);
    String before = record("good");
    ws.write("specsweep.toml", TWO + "env = { A = '1' }\n");
    ws.spec("a/same.sh", "echo $1");
    ws.run("run", "a").refuses("record/bad.1/verdicts.tsv", "header");
    assertThat(record("good")).isEqualTo(before);
  }

  @Test
  void anInterruptedSweepGoesOnForEachSubject() {
    ws.run("run", "-j", "1").exits(0);
    String whole = record("bad.1");
    ws.shell(
        "rm -r record .specsweep/runs/2*/summary.json; sed -i 2d .specsweep/runs/*@good/rows.tsv; : > $(echo .specsweep/runs/*@bad.1)/rows.tsv");
    runs();
    assertThat(ws.run("run", "--resume").exits(0).out()).contains("1 resumed");
    assertThat(runs()).containsExactly("reference", "bad");
    assertThat(record("bad.1")).isEqualTo(whole);
    ws.run("run", "--subject", "good").exits(0);
    ws.shell("rm -r record .specsweep/runs/latest/summary.json");
    assertThat(ws.run("run", "--resume").exits(0).out())
        .contains("2 resumed")
        .doesNotContain("bad.1");
  }

  @Test
  void shardsHoldEachSubjectAndNoneOfAnEarlierSweep() {
    ws.run("run").exits(0);
    List<String> whole = List.of(record("good"), record("bad.1"));
    runs();
    for (String shard : List.of("1", "2")) {
      ws.run("run", "--shard", shard + "/2", "--out", shard).exits(0);
    }
    assertThat(runs()).containsOnlyOnce("reference");
    ws.run("merge", "--check", "1", "2").exits(0);
    ws.shell("rm -r record");
    ws.run("merge", "1", "2").exits(0);
    assertThat(List.of(record("good"), record("bad.1"))).isEqualTo(whole);
    ws.run("run", "--shard", "1/2", "--out", "1", "--subject", "good").exits(0);
    ws.run("merge", "1", "2").refuses("1 has no shard of bad.1");
    ws.run("merge", "1", "2", "--subject", "good").exits(0);
    ws.shell("cp -R 1/good 1/bad.1");
    ws.run("merge", "1", "2").refuses("another subject");
    ws.run("run", "--shard", "1/2", "--out", "record").refuses("holds other files");
  }

  @Test
  void aSubjectThatTheLastSweepLeftOutIsNamed() {
    ws.run("run", "--subject", "good").exits(0);
    assertThat(ws.run("causes", "--last").err()).contains("did not run bad.1");
  }

  @Test
  void twoConfigsThatWriteOneRecordAreWarnedOf() {
    ws.config("");
    assertThat(ws.run("run").exits(0).err()).doesNotContain(" too,");
    ws.write("jit.toml", Workspace.CONFIG);
    ws.write("ci/specsweep.toml", Workspace.CONFIG + "[record]\ndir = '../record'\n");
    ws.write("apart.toml", Workspace.CONFIG + "[record]\ndir = 'apart'\n");
    ws.write("pyproject.toml", "[project]\nsubject = 1\n");
    assertThat(ws.run("run").exits(0).err())
        .contains("jit.toml writes record/verdicts.tsv too", "ci/specsweep.toml writes")
        .doesNotContain("apart", "pyproject");
    assertThat(ws.run("run").exits(0).err()).contains("jit.toml writes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[subject]|stands beside [subjects]",
        "[subjects.lua5.1]|[subjects.\"lua5.1\"]",
        "[subjects.'../up']|not a name for a folder",
        "[subjects.GOOD]|taken",
        "[subjects.reference]|taken",
        "[subjects.more]|subjects.more.command is missing",
        "host = 'node'|test262",
        "[[override]]\\nmatch = 'a'\\nsubjects = 'god'|good, bad.1",
        "[[override]]\\nmatch = 'a'\\nsubjects = []|empty"
      })
  void aWrongConfigIsRefusedWithItsRemedy(String more, String message) {
    ws.write("specsweep.toml", TWO + more.replace("\\n", "\n") + "\n");
    ws.run("run").refuses("specsweep.toml:", message);
  }
}

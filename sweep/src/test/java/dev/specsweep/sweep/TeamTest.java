package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.text.Lines;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The record between branches, clones and platforms, with real git. */
@Tag("slow")
class TeamTest {
  private static final String CONFIG =
      """
      suite = { root = "specs", include = "**/*.sh", format = "expect" }
      record = { specs = true, status = false }
      """;
  private static final String SUBJECT = "subject.command = ['sh', '{config}/lang.sh', '{spec}']\n";

  @RegisterExtension final Workspace ws = new Workspace();

  /** The interpreter gets a spec wrong if its text names one of the files in "bugs". */
  @BeforeEach
  void aProjectOnMain() {
    Needs.programs("git");
    ws.write("specsweep.toml", CONFIG + SUBJECT);
    ws.write(
        "lang.sh",
        "for bug in $(ls ${0%/*}/bugs) $QUIRKS; do grep -qw $bug $1 && echo wrong && exit; done; sh $1\n");
    ws.write("specs/README", "one\n");
    for (String folder : List.of("lists", "maps", "text")) {
      IntStream.range(0, 6).forEach(i -> spec(folder + "/" + i, folder + i));
    }
    List.of("lists2", "text2", "text5").forEach(bug -> ws.write("bugs/" + bug, ""));
    ws.run("run").exits(0);
    ws.shell(
        "git init -qb main; git config user.name test; git config user.email test@example.invalid");
    commit();
  }

  private void spec(String name, String word) {
    ws.spec(name + ".sh", "echo " + word);
    ws.write("specs/" + name + ".out", word + "\n");
  }

  private void commit() {
    ws.shell("git add .; git commit -qm change");
  }

  private void recordOnBranch(String branch, String change) {
    ws.shell("git checkout -qb " + branch + " main; " + change);
    ws.run("check").exits(1);
    ws.run("accept").exits(0);
    commit();
  }

  private static List<String> moves(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), false)
        .map(
            move ->
                (move.get("kind").asText()
                        + " "
                        + move.get("spec").asText()
                        + " "
                        + move.path("why").asText())
                    .strip())
        .toList();
  }

  @Test
  void twoBranchesThatFixSpecsMergeWithPlainGit() {
    recordOnBranch("one", "rm bugs/lists2; echo '# fixed' >> specs/lists/2.sh");
    recordOnBranch("two", "rm bugs/text2; echo two > specs/README");
    ws.shell("git checkout -q main; git merge -q one; git merge -q --no-edit two");

    ws.run("gate", "record").exits(0);
    ws.run("gate", "record", "--selftest").exits(0);
    ws.run("check", "--against", "one").exits(0);
    ws.run("run", "-j", "6").exits(0);
    assertThat(ws.shell("git status --porcelain; ls record"))
        .isEqualTo("specs.tsv\nverdicts.tsv\n");
  }

  @Test
  void aRegressionThatWasRecordedFailsAgainstMainUnlessItIsKnown() {
    recordOnBranch(
        "work",
        "touch bugs/maps1 bugs/fresh; rm bugs/text2; echo 'echo fresh' > specs/new.sh; echo fresh > specs/new.out; git mv specs/maps specs/tables; rm specs/lists/0.*");
    recordOnBranch("later", "rm bugs/lists2");
    ws.shell("git checkout -q main; git merge -q later; git checkout -q work");
    ws.run("check").exits(0);

    assertThat(
            moves(
                ws.run("check", "--against", "main", "--json")
                    .exits(1)
                    .json()
                    .at("/against/worse")))
        .containsExactly("regressed tables/1.sh renamed from maps/1.sh");
    ws.environment.put("GITHUB_STEP_SUMMARY", ws.outside() + "/summary");
    assertThat(ws.run("check", "--against", "main", "--format", "github").exits(1).out())
        .contains("::error file=specs/tables/1.sh", "1 row is worse than at main", "`known`");
    assertThat(ws.shell("cat $OUTSIDE/summary")).contains("Worse than at main", "tables/1.sh");
    ws.run("check", "--against", "main", "text").exits(0);
    ws.write(
        "specsweep.toml",
        CONFIG + SUBJECT + "[[override]]\nmatch = 'tables/1.sh'\nknown = 'for now'\n");
    ws.run("check", "--against", "main").exits(0);
  }

  @Test
  void neitherExcludingASpecNorMovingTheRecordGetsPastTheBase() {
    ws.shell("git checkout -qb work; touch bugs/maps1");
    String excluding = CONFIG.replace("format =", "exclude = 'maps/1.sh', format =") + SUBJECT;
    ws.write("specsweep.toml", excluding + "limits.cpu = '9s'\n");
    ws.run("run").exits(0);
    Reply reply = ws.run("check", "--against", "main").exits(1);
    assertThat(reply.out()).contains("maps/1.sh");
    assertThat(reply.err()).contains("header has changed since main", "cpu=9s");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml") + "[[override]]\nmatch = 'maps/1.sh'\nknown = 'for now'\n");
    ws.run("check", "--against", "main").exits(0);

    ws.write("specsweep.toml", excluding.replace("specs = true", "dir = 'moved'"));
    ws.shell("git mv record moved");
    commit();
    ws.run("check", "--against", "main").refuses("record/verdicts.tsv has gone");
  }

  @Test
  void aSaveReplacesOnlyAnEarlierOne() {
    ws.run("check", "--save", "moves.json").exits(0);
    ws.run("check", "--save", "moves.json").exits(0);
    ws.write("notes.txt", "mine");
    ws.run("check", "--save", "notes.txt").refuses("would be replaced");
    ws.run("check", "--save", "record/verdicts.win.tsv").refuses("the record");
  }

  @Test
  void aPlatformsRowGoesWithItsSpec() {
    ws.write("bugs/maps0", "");
    ws.run("run", "--platform", "mac").exits(0);
    ws.shell("rm specs/maps/0.*");
    ws.run("run").exits(0);
    ws.run("check", "--platform", "mac").exits(0);
  }

  @Test
  void aShallowCloneIsToldWhatToFetch() {
    recordOnBranch("work", "touch bugs/maps1");
    ws.shell("git clone -q --depth 1 file://$PWD $OUTSIDE/clone");
    String clone = ws.outside() + "/clone";

    Reply refusal = ws.run("check", "-c", clone, "--against", "origin/main");
    refusal.refuses("shallow");
    ws.shell("cd $OUTSIDE/clone; " + refusal.err().split("`", -1)[1]);
    ws.run("check", "-c", clone, "--against", "origin/main").exits(1);
  }

  private String cloneOfASecondPlatform() {
    ws.write(
        "specsweep.toml",
        CONFIG
            + SUBJECT
            + "[[override]]\nmatch = '**'\nplatforms = 'mac'\ncpu = '30s'\nenv.QUIRKS = 'maps0 maps3 text4'\n");
    commit();
    ws.shell("git clone -q . $OUTSIDE/ci");
    ws.run(
            "check",
            "-c",
            ws.outside() + "/ci",
            "--platform",
            "mac",
            "--save",
            ws.outside() + "/moves.json")
        .exits(1);
    return ws.outside() + "/moves.json";
  }

  @Test
  void aSecondPlatformsRowsAreSavedInOneCloneAndAcceptedInAnother() {
    String saved = cloneOfASecondPlatform();
    assertThat(ws.run("accept", "--from", saved).exits(0).out())
        .contains("verdicts.mac.tsv: 3 rows moved");

    assertThat(ws.shell("git status --porcelain")).isEqualTo("?? record/verdicts.mac.tsv\n");
    String file = ws.read("record/verdicts.mac.tsv");
    assertThat(Lines.of(file).filter(line -> !line.startsWith("#"))).hasSize(3);
    ws.run("gate", "record").exits(0);
    ws.run("check").exits(0);
    assertThat(ws.run("diff", "record/verdicts.tsv", "record/verdicts.mac.tsv").exits(1).out())
        .contains("3 rows moved (3 regressed)");

    ws.environment.put("SPECSWEEP_PLATFORM", "mac");
    assertThat(ws.run("check").exits(0).out()).contains("platform mac");
    ws.run("check", "--against", "main").exits(1);
    assertThat(ws.run("matrix").out()).contains("12/18");
    ws.run("run", "--shard", "1/1", "--out", ws.outside() + "/shard").exits(0);
    ws.run("merge", "--platform", "", ws.outside() + "/shard").refuses("--platform mac");
    ws.run("merge", ws.outside() + "/shard").exits(0);
    assertThat(ws.read("record/verdicts.mac.tsv")).isEqualTo(file);
    commit();
    ws.run("diff", "HEAD").exits(0);
    ws.run("check", "--against", "main").exits(0);
  }

  @Test
  void aSavedFileThatDoesNotFitIsRefusedAndChangesNothing() {
    String saved = cloneOfASecondPlatform();
    ws.shell(
        "cd $OUTSIDE; sed s/maps.0/maps-0/ moves.json > edited.json; head -c 200 moves.json > cut.json");
    for (String damaged : List.of("edited.json", "cut.json")) {
      ws.run("accept", "--from", ws.outside() + "/" + damaged).refuses(damaged, "damaged");
    }
    ws.run("accept", "--from", saved, "--platform", "bsd").refuses("not of the platform bsd");
    ws.shell("sed -i s/cpu=25s/cpu=9s/ record/verdicts.tsv");
    ws.run("accept", "--from", saved).refuses("moves.json", "another header");
    ws.shell(
        "git checkout -q record; sed -i -E 's,^(maps/[03]|text/4).sh.*,\\1.sh\\tSLOW\\tcpu,' record/verdicts.tsv");
    ws.run("accept", "--from", saved).refuses("moves.json", "older record");
    assertThat(ws.path("record/verdicts.mac.tsv")).doesNotExist();

    ws.shell(
        "git checkout -q record; sed -i -E 's,^(text/4).sh.*,\\1.sh\\tSLOW\\tcpu,' record/verdicts.tsv");
    assertThat(ws.run("accept", "--from", saved).exits(1).out())
        .contains("Outdated", "  text/4.sh", "2 rows moved");
  }

  @Test
  void anUpgradeOfTheSuiteLeavesAllThatGotWorse() {
    ws.shell(
        "git mv specs/text specs/strings; touch bugs/text1 bugs/maps5 bugs/edited bugs/added3");
    IntStream.range(0, 5).forEach(i -> spec("maps/" + i, i < 2 ? "edited" : "other" + i));
    IntStream.range(0, 10).forEach(i -> spec("sets/" + i, "added" + i));
    ws.write("specs/lists/0.out", "another answer\n");

    assertThat(moves(ws.run("check", "--json").exits(1).json().get("moved")))
        .contains(
            "regressed maps/0.sh spec edited",
            "regressed lists/0.sh spec edited",
            "renamed strings/2.sh renamed from text/2.sh",
            "new sets/3.sh");
    ws.run("accept", "--suite-changes").exits(0);
    assertThat(moves(ws.run("check", "--json").exits(1).json().get("moved")))
        .containsExactly(
            "regressed lists/0.sh spec edited",
            "regressed maps/0.sh spec edited",
            "regressed maps/1.sh spec edited",
            "regressed maps/5.sh",
            "regressed strings/1.sh renamed from text/1.sh");

    ws.run("accept").exits(0);
    assertThat(ws.run("diff", "HEAD").out())
        .startsWith("regressed")
        .contains("(renamed from text/1.sh)");
    commit();
    ws.run("run").exits(0);
    assertThat(ws.shell("git status --porcelain")).isEmpty();
  }

  @Test
  void theDigestsNeverFailACheckAndTheDriverMergesThem() {
    ws.shell(
        "cd record; cp specs.tsv base; sed '/^maps.0/s/\\t.*/\\t0000000000000000/' base > ours; sed '/^maps.1/d' base > theirs");
    ws.run("merge-record", "record/base", "record/ours", "record/theirs").exits(0);
    assertThat(ws.read("record/ours")).contains("maps/0.sh\t0000000000000000\nmaps/2.sh");

    ws.write("record/specs.tsv", "# specsweep specs 1\n<<<<<<< ours\n");
    ws.run("check").exits(0);
    ws.run("gate", "record", "record/specs.tsv").exits(1);
    ws.write("bugs/maps0", "");
    assertThat(ws.run("check").exits(1).err()).contains("specs.tsv:2");
    ws.run("accept", "--suite-changes").refuses("specs.tsv:2");
  }

  @Test
  void theDriverMergesAPlatformsFileThatBothBranchesBegan() {
    for (String side : List.of("maps0", "maps1")) {
      ws.write("bugs/" + side, "");
      ws.run("run", "--platform", "mac").exits(0);
      ws.shell("mv record/verdicts.mac.tsv " + side + "; rm bugs/" + side);
    }
    ws.write("base", "");
    ws.run("merge-record", "base", "maps0", "maps1").exits(0);
    ws.shell("mv maps0 record/verdicts.mac.tsv; touch bugs/maps0 bugs/maps1");
    ws.run("check", "--platform", "mac").exits(0);
  }

  @Test
  void namedSubjectsHaveAPlatformsFileEachAndItMayLackARow() {
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "t.sh" }
        cases.protocol = "tap"
        subjects.a.command = ["sh", "{spec}", "1"]
        subjects.b.command = ["sh", "{spec}"]
        override = [{ match = "t.sh", platforms = ["mac"], env.CASES = "1" }]
        """);
    ws.spec("t.sh", "n=${1:-${CASES:-2}}; echo 1..$n; seq $n | sed 's/^/ok /'");
    ws.run("run", "--platform", "mac").refuses("none yet");
    ws.run("run").exits(0);
    ws.run("check", "--platform", "mac").exits(1);
    ws.run("accept").refuses("--platform mac");
    ws.run("accept", "--platform", "mac").exits(0);

    assertThat(ws.read("record/a/verdicts.mac.tsv")).doesNotContain(".sh");
    assertThat(ws.read("record/b/verdicts.mac.tsv"))
        .endsWith("# platform: mac\nt.sh::2\tSKIP\tno row on this platform\n");
    ws.run("check", "--platform", "mac").exits(0);
    ws.run("report", "--platform", "mac", "--status", "--html", "page.html").exits(0);
    ws.run("gate", "record", "record/a", "record/b").exits(0);
    ws.run("check", "--platform", "../x").refuses("no platform's name");
  }

  @Test
  void aTimeScaleStretchesTheBoundAndLeavesTheHeader() {
    ws.write("specsweep.toml", CONFIG + SUBJECT + "limits = { cpu = '1s', wall-ratio = 3 }\n");
    ws.shell("rm -r specs/*/");
    ws.spec("limit.sh", "ulimit -St");
    ws.write("specs/limit.out", "5\n");
    ws.run("run").exits(0);
    assertThat(ws.record()).contains("got \"2\"");

    assertThat(ws.run("check", "--time-scale", "4").exits(1).out())
        .contains("fixed", "time scale 4");
    assertThat(ws.read(".specsweep/runs/latest/summary.json")).contains("time_scale");
    ws.run("check", "--time-scale", "0").refuses("--time-scale");
  }
}

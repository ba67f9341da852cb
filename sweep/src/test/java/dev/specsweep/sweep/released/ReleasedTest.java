package dev.specsweep.sweep.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each release stored still opens, and what it printed is still printed. */
@Tag("slow")
class ReleasedTest {
  /** Fields whose values depend on the machine or the moment. Only their types must stay. */
  private static final Pattern VARIES =
      Pattern.compile(
          ".*(_ms|_us|_kib)(/[a-z]+)?|/host/.*|.*/(scratch_bytes|processes|log|record|command|written/\\d+)"
              + "|/checks/\\d+/(detail|state)|/tries");

  @RegisterExtension final Workspace ws = new Workspace();

  /** Only the lines of the header that format 3 spells otherwise may differ. */
  private void assertRecordIsReleased() {
    ws.shell(
        "diff -r -I '^# specsweep record [23]$' -I '^# rules: ' -I '^# override: ' -I '^# [a-z0-9-]*[.][A-Za-z_.-]*: ' -I '^# cases: ' \"$ORIGINAL/record\" record");
  }

  /** The rows of a release's table, with its folder before each row's name and project. */
  private static Stream<String[]> rows(String release, String table) {
    return Fixtures.read(release + table)
        .lines()
        .skip(1)
        .map(line -> (release + line.replaceFirst("\t", "\t" + release)).split("\t", -1));
  }

  /** Enters the project as it was when 0.3.0 stored something, and gives the command line. */
  private String enterStored(String name, String step) {
    String[] row =
        rows("0.3.0/", "stored.tsv")
            .filter(fields -> fields[0].equals("0.3.0/" + name))
            .findFirst()
            .orElseThrow();
    Fixtures.enter(ws, row[1], row[2] + "; " + step + " " + name);
    return row[4];
  }

  /** The interpreters of the 0.2.0 projects each add a line to a file when they start. */
  private long runs() {
    return ws.shell("touch ran; cat ran").lines().count();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.2.0/tap",
        "0.2.0/steps",
        "0.2.0/inputs",
        "0.2.0/subjects",
        "0.3.0/expect",
        "0.3.0/test262",
        "0.3.0/tap",
        "0.3.0/steps",
        "0.3.0/inputs",
        "0.3.0/subjects",
        "0.3.0/team"
      })
  void aRecordPassesItsCheckAndKeepsItsRows(String project) {
    Fixtures.enter(ws, project, ":");
    ws.run("check").exits(0);
    ws.run("gate", "record").exits(0);
    Fixtures.take(ws, "forget_rows");
    ws.run("run").exits(0);
    assertRecordIsReleased();
  }

  @ParameterizedTest
  @CsvSource({
    "'', differential, install_log log, zwei",
    "0.2.0/, steps, install_logs steps-run, 1",
    "0.3.0/, steps, install_logs steps-run, 1"
  })
  void aFinishedLogGivesItsProfileAndItsOutput(
      String release, String project, String steps, String got) {
    Fixtures.enter(ws, release + project, steps);
    assertThat(ws.run("profile", "--top", "3", "--json").exits(0).out())
        .isEqualTo(Fixtures.read(release + "json/profile.json"));
    ws.run("report", "--html", "page.html").exits(0);
    assertThat(ws.read("page.html"))
        .containsPattern("\"text\":\"2\"},\"got\":\\{\"number\":\\d+,\"text\":\"" + got + "\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"differential", "expect", "test262"})
  void aRecordOfTheFirstReleaseOpensAndIsMigrated(String project) {
    Fixtures.enter(ws, project, ":");
    for (String command :
        List.of("causes", "matrix", "gate record", "diff record", "run", "check")) {
      ws.run(command.split(" ", -1)).exits(0);
    }
  }

  @Test
  void onlyARowWithALineOfTheInterpretersSourceMoves() {
    Fixtures.enter(ws, "0.3.0/differential", ":");
    assertThat(ws.run("check", "--json").exits(1).json().get("moved").findValuesAsText("spec"))
        .containsExactly("crash/signal.sh");
    ws.run("accept").exits(0);
    ws.run("check").exits(0);
  }

  @Test
  void aResultWhoseInputsWereNotAllNotedIsRefusedByName() {
    Fixtures.enter(
        ws, "0.2.0/steps", "install_logs steps-run; unfinish_logs; copy_shards steps-part-shards");
    ws.run("run", "--resume").refuses("the interrupted sweep is of an earlier release");
    ws.run("merge", "shards/1", "shards/2").refuses("shards/1 is of an earlier release");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap-run", "steps-run", "inputs-run", "inputs-part-run", "subjects-run"})
  void aLogWithEveryRowIsResumedWithoutARun(String log) {
    enterStored(log, "install_logs");
    Fixtures.take(ws, "unfinish_logs");
    ws.run("run", "--resume").exits(0);
    assertRecordIsReleased();
    assertThat(runs()).isZero();
  }

  /** In the tap project, that leaves a file's cases without the row that ends them. */
  @ParameterizedTest
  @CsvSource({"tap-run, 2", "steps-run, 1", "inputs-run, 1", "subjects-run, 3"})
  void aLogWithoutItsLastRowRunsOnlyThatSpec(String log, long runsOfOneSpec) {
    enterStored(log, "install_logs");
    Fixtures.take(ws, "unfinish_logs; sed -i '$d' .specsweep/runs/*/rows.tsv");
    ws.run("run", "--resume").exits(0);
    assertRecordIsReleased();
    assertThat(runs()).isEqualTo(runsOfOneSpec);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap-check", "inputs-check", "subjects-check"})
  void aChecksLogIsAcceptedWithoutARun(String log) {
    enterStored(log, "install_logs");
    ws.run("accept").exits(0);
    assertRecordIsReleased();
    assertThat(runs()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tap-shards",
        "inputs-shards",
        "subjects-shards",
        "steps-part-shards",
        "subjects-part-shards"
      })
  void wholeAndPartialShardsMergeAlsoWithOneOfThisBuild(String shards) {
    String command = enterStored(shards, "copy_shards");
    ws.run((command + " 2/2 --out shards/new").split(" ", -1)).exits(0);
    ws.shell("mv record before");
    for (String second : List.of("shards/2", "shards/new")) {
      ws.shell("rm -rf record; cp -R before record");
      ws.run("merge", "shards/1", second).exits(0);
      assertRecordIsReleased();
    }
  }

  @Test
  void shardsMergeAlsoWithOneOfThisBuild() {
    Fixtures.enter(ws, "0.3.0/differential", "copy_shards differential-shards");
    ws.run("run", "--shard", "2/2", "--out", "shards/new").exits(0);
    for (String second : List.of("shards/2", "shards/new")) {
      ws.shell("rm -r record");
      ws.run("merge", "shards/1", second).exits(0);
      assertRecordIsReleased();
      assertThat(ws.measurements())
          .filteredOn(run -> !run.get("discarded").asBoolean())
          .hasSize(35);
    }
  }

  @Test
  void aPlatformsRowsAndSavedMovesStillHold() {
    Fixtures.enter(ws, "0.3.0/team", "other_platform");
    ws.run("check", "--platform", "other").exits(0);
    ws.run("check").exits(1);
    ws.run("accept", "--from", Fixtures.RELEASED + "/0.3.0/stored/moves.json").exits(0);
    ws.run("check").exits(0);
  }

  @Test
  void aReceiptHoldsForItsCodeAndNoOther() {
    Needs.programs("git");
    Fixtures.enter(ws, "perf", "faster_branch");
    assertThat(ws.run("gate", "receipt", "--base", "main").exits(0).out()).contains("1 file");
    Fixtures.take(ws, "echo >> src/lang; commit more src");
    assertThat(ws.run("gate", "receipt", "--base", "main").exits(1).out()).contains("stale");
  }

  @Test
  void theLibraryExampleCompilesAndRuns() {
    ws.environment.put("CLASSPATH", System.getProperty("java.class.path"));
    ws.environment.put("SOURCE", Fixtures.RELEASED.resolve("Bounded.java").toString());
    ws.environment.put("JAVA", System.getProperty("java.home") + "/bin/java");
    assertThat(ws.shell("\"$JAVA\" -XX:TieredStopAtLevel=1 \"$SOURCE\" 'echo hi; exit 3'"))
        .isEqualTo("hi\nexit 3\n");
  }

  static Stream<Arguments> commands() {
    return Stream.of("", "0.3.0/")
        .flatMap(release -> rows(release, "commands.tsv"))
        .map(row -> Arguments.of((Object[]) row));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("commands")
  void aCommandsJsonKeepsEachField(
      String name, String project, String steps, int exit, String arguments) {
    Needs.programs("git");
    Fixtures.enter(ws, project, steps);
    if (steps.equals("move_rows")) {
      ws.shell("find record -name '*.tsv' -exec sed -i s/vm.c:88:/vm.c:/ {} +");
    }
    // That release let the reference overrule a spec's comments, and stored no errors.
    if (name.endsWith("/files-bless")) {
      ws.shell(
          "sed -i -e '/expect.comment/,$d' -e '1i compare.streams = \"stdout\"' specsweep.toml");
    }
    JsonNode now = ws.run(arguments.split(" ", -1)).exits(exit).json();
    String file = name.replaceFirst("[^/]+$", "json/$0.json");
    assertKeeps("", JsonReader.tree(Fixtures.read(file)).orElseThrow(), now);
  }

  private static void assertKeeps(String path, JsonNode released, JsonNode now) {
    assertThat(now.getNodeType()).as(path).isEqualTo(released.getNodeType());
    if (released.isObject()) {
      List<String> names = released.properties().stream().map(Map.Entry::getKey).toList();
      assertThat(now.fieldNames()).toIterable().as(path).containsSubsequence(names);
      names.forEach(name -> assertKeeps(path + "/" + name, released.get(name), now.get(name)));
    } else if (path.equals("/checks")) {
      assertThat(now.findValuesAsText("name")).containsAll(released.findValuesAsText("name"));
      assertKeeps(path + "/0", released.get(0), now.get(0));
    } else if (released.isArray()) {
      assertThat(now).as(path).hasSameSizeAs(released);
      for (int i = 0; i < released.size(); i++) {
        assertKeeps(path + "/" + i, released.get(i), now.get(i));
      }
    } else if (!VARIES.matcher(path).matches()) {
      assertThat(now).as(path).isEqualTo(released);
    }
  }
}

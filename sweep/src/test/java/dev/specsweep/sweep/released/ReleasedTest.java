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
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What release 0.1.0 stored still opens, and what it printed is still printed. */
@Tag("slow")
class ReleasedTest {
  /** Fields whose values depend on the machine or the moment. Only their types must stay. */
  private static final Pattern VARIES =
      Pattern.compile(
          ".*(_ms|_us|_kib)(/[a-z]+)?|/host/.*|.*/(scratch_bytes|log|record|command|written/\\d+)"
              + "|/checks/\\d+/(detail|state)");

  @RegisterExtension final Workspace ws = new Workspace();

  private void assertRecordIsReleased(String project) {
    for (String file : List.of("record/verdicts.tsv", "record/STATUS.md")) {
      assertThat(ws.read(file)).isEqualTo(Fixtures.read("projects/" + project + "/" + file));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"differential", "expect", "test262"})
  void aRecordPassesItsCheckAndIsWrittenAgainByteForByte(String project) {
    Fixtures.enter(ws, project, ":");
    ws.run("check").exits(0);
    ws.run("gate", "record").exits(0);
    ws.shell("sed -i '/^# /!d' record/verdicts.tsv; rm record/STATUS.md");
    ws.run("run").exits(0);
    assertRecordIsReleased(project);
  }

  @Test
  void aFinishedLogGivesItsProfileAndItsOutput() {
    Fixtures.enter(ws, "differential", "install_log log");
    assertThat(ws.run("profile", "--top", "3", "--json").exits(0).out())
        .isEqualTo(Fixtures.read("json/profile.json"));
    ws.run("report", "--html", "page.html").exits(0);
    assertThat(ws.read("page.html"))
        .containsPattern("\"text\":\"2\"},\"got\":\\{\"number\":\\d+,\"text\":\"zwei\"");
  }

  @Test
  void anInterruptedLogIsResumed() {
    Fixtures.enter(
        ws,
        "differential",
        "install_log log; sed -i '/^# /!d' record/verdicts.tsv; cd .specsweep/runs/*; rm summary.json; sed -i '13,$d' rows.tsv");
    assertThat(ws.run("run", "--resume").exits(0).out()).contains("12 resumed");
    assertRecordIsReleased("differential");
  }

  @Test
  void shardsMergeAlsoWithOneOfThisBuild() {
    Fixtures.enter(ws, "differential", "cp -R \"$RELEASED/stored/shards\" .");
    ws.run("run", "--shard", "2/2", "--out", "shards/new").exits(0);
    for (String second : List.of("shards/2", "shards/new")) {
      ws.shell("rm -r record");
      ws.run("merge", "shards/1", second).exits(0);
      assertRecordIsReleased("differential");
      assertThat(ws.measurements()).hasSize(35);
    }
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
    return Fixtures.read("commands.tsv")
        .lines()
        .skip(1)
        .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("commands")
  void aCommandsJsonKeepsEachField(
      String name, String project, String steps, int exit, String arguments) {
    Needs.programs("git");
    Fixtures.enter(ws, project, steps);
    JsonNode now = ws.run(arguments.split(" ", -1)).exits(exit).json();
    assertKeeps("", JsonReader.tree(Fixtures.read("json/" + name + ".json")).orElseThrow(), now);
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

package dev.specsweep.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Quick runs that share a round trip to the helper end as they would alone. */
@Tag("slow")
class SeriesTest {
  private static final Bounds BOUNDS =
      Limit.OUTPUT.set(Limit.CPU.set(Bounds.DEFAULT, "300ms"), "5");

  @RegisterExtension final Workspace ws = new Workspace();

  /** The ending and output of each script that a series got to. */
  private static List<String> series(String... scripts) {
    Needs.privateViews();
    List<Runner.Command> commands =
        Stream.of(scripts)
            .map(
                script ->
                    new Runner.Command(
                        new Invocation(
                            "/bin/sh",
                            List.of("sh", "-c", script),
                            Map.of(),
                            "/",
                            Invocation.NO_INPUT),
                        script.startsWith("exit")))
            .toList();
    try (WorkFolder work = WorkFolder.open()) {
      Folders.create(work.tree());
      try (Runner runner = Runner.inView(work, PrivateView.PLAIN)) {
        List<String> seen = new ArrayList<>();
        for (Runner.Command command :
            commands.subList(0, runner.begin(commands, BOUNDS, () -> false))) {
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          Ending ending = runner.run(command.invocation(), BOUNDS, out, out, () -> false).ending();
          seen.add(
              (ending instanceof Ending.Exceeded over ? over.bound().label() : ending)
                  + ": "
                  + out.toString(UTF_8).strip());
        }
        return seen;
      }
    }
  }

  /** A busy machine cuts a series short, so it is tried until it gets to so many scripts. */
  private static List<String> seriesOfAtLeast(int count, String... scripts) {
    List<String> seen = new ArrayList<>();
    Workspace.await(
        "a long series",
        Duration.ofMinutes(2),
        () -> {
          seen.clear();
          seen.addAll(series(scripts));
          return seen.size() >= count;
        });
    return seen;
  }

  /**
   * Whether the last log has a spec whose first run began in the microsecond in which another's
   * ended.
   */
  private boolean someSpecsSharedARoundTrip() {
    Map<Long, JsonNode> byEnd = new HashMap<>();
    ws.measurements()
        .forEach(run -> byEnd.put(run.get("start_us").asLong() + run.get("wall_us").asLong(), run));
    return ws.measurements().stream()
        .anyMatch(
            run -> {
              JsonNode before = byEnd.get(run.get("start_us").asLong());
              return before != null
                  && before.get("worker").equals(run.get("worker"))
                  && run.get("side").asText().equals("reference");
            });
  }

  @Test
  void eachRunHasItsOwnOutputAndBounds() {
    assertThat(seriesOfAtLeast(3, "echo $$", "echo too much", "/bin/sleep 0.1; echo $$"))
        .containsExactly("exit 0: 3", "output: too m", "exit 0: 3");
    assertThat(seriesOfAtLeast(2, "echo a; false", "while :; do :; done"))
        .containsExactly("exit 1: a", "cpu: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/bin/sleep 0.1", "echo > /tmp/file", "exit 1"})
  void nothingFollowsARunThatIsSlowWritesOrHadToSucceed(String second) {
    assertThat(seriesOfAtLeast(2, "echo", second, "echo")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aSweepRunsEachSideOnceAndGivesTheRowsThatItGivesOneByOne(String isolation) {
    ws.config(isolation, "[limits]\noutput = 100\n");
    List<String> odd =
        List.of(
            "echo $1",
            "ls $TMPDIR; touch $TMPDIR/new",
            "[ $1 = reference ] || seq 100",
            "sleep 0.05; echo",
            "[ $1 = subject ] || kill -SEGV $$",
            "[ $1 = reference ] || kill -SEGV $$",
            "[ $1 = subject ]",
            "mktemp -u");
    for (int i = 100; i < 300; i++) {
      String script = i % 7 == 0 ? odd.get(i / 7 % odd.size()) : "echo " + i;
      ws.spec(i + ".sh", "echo " + i + " $1 >> OUTSIDE/runs; " + script);
    }
    ws.run("run", "-j", "2").exits(0);
    assertThat(ws.rows())
        .map(row -> row.split("\t", -1)[1])
        .contains("MATCH", "DIFF", "CRASH", "SKIP", "STOPPED");
    assertThat(someSpecsSharedARoundTrip()).isTrue();
    String inSeries = ws.shell("sort $OUTSIDE/runs; rm $OUTSIDE/runs");
    ws.run("check", "--fail-fast", "-j", "1").exits(0);
    assertThat(someSpecsSharedARoundTrip()).isFalse();
    assertThat(ws.shell("sort $OUTSIDE/runs")).isEqualTo(inSeries);
    ws.run("check", "-j", "4").exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aSpecThatWritesOrKillsItsHelperMovesNoNeighbour(String isolation) {
    ws.config(isolation, "");
    ws.write("specs/data", "\n");
    for (int i = 100; i < 200; i++) {
      ws.spec(
          i + ".sh",
          i == 140
              ? "kill -KILL $PPID"
              : "read x < data; [ -e $HOME/f ] || echo $x; "
                  + (i % 23 == 0 ? "echo new > data" : i % 17 == 0 ? ": > $HOME/f" : ""),
          "");
    }
    ws.run("run", "-j", "2").exits(0);
    assertThat(ws.rows())
        .filteredOn(row -> !row.endsWith("\tMATCH"))
        .containsExactly("140.sh\tSTOPPED\tkilled");
    assertThat(someSpecsSharedARoundTrip()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"private,0", "private,1", "shared,0"})
  void aSplitCaseFindsNoTraceOfAnEarlierRun(String isolation, String oldKernel) {
    ws.config(isolation, "[split]\nat = '^# (.*)'\n");
    ws.environment.put(WorkFolder.OLD_KERNEL, oldKernel);
    ws.write("specs/d/e/data", "data\n");
    ws.shell("touch -d 2090-01-01 specs/d/future");
    List<String> traces =
        List.of(
            "echo 'echo more' >> $0",
            "chmod 700 $0",
            "chmod 1755 d",
            "rm $0",
            "cp d/e/data new; mv new $0",
            ": > d/e/new",
            "echo new > d/e/data",
            "touch -d 2099-01-01 d/e",
            "echo >> d/e/b.sh; echo > d/e/a.sh");
    for (String file : List.of("a", "b")) {
      StringBuilder cases = new StringBuilder();
      for (int i = 0; i < 10 * traces.size(); i++) {
        // Only built-ins look, so that the runs are quick. Each case is shorter than the one
        // before.
        cases.append(
            """
          # %d
          [ $1 = reference ] && { echo data 0 d/e/a.sh d/e/b.sh d/e/data; %s; exit; }
          read data < d/e/data; read hash first < d/e/%s.sh
          [ -x $0 -o -k d -o d/e -nt d/future ] || echo $data $first d/e/*
          : %s
          """
                .formatted(
                    i,
                    i % 10 == 9 ? traces.get(i / 10) : ":",
                    file.equals("a") ? "b" : "a",
                    "\udcff".repeat(200 - i)));
      }
      ws.write("specs/d/e/" + file + ".sh", cases.toString());
    }
    ws.allMatch(20 * traces.size(), "-j", "2");
    assertThat(someSpecsSharedARoundTrip())
        .isEqualTo(isolation.equals("private") && oldKernel.equals("0"));
  }
}

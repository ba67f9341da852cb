package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class ProfileTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuiteWithATail() {
    ws.config("");
    IntStream.range(0, 8).forEach(i -> ws.spec("quick/" + i + ".sh", "echo"));
    ws.spec("slow/last.sh", "sleep 0.3; echo");
  }

  private long loggedMicros(String folder) {
    return ws.measurements().stream()
        .filter(line -> line.get("spec").asText().startsWith(folder))
        .mapToLong(line -> line.get("wall_us").asLong())
        .sum();
  }

  /** A busy machine can hold up the quick specs, so the first sweep is made until it has a tail. */
  private void firstSweep(String workers) {
    Workspace.await(
        "a sweep in which the slow spec outlasts all others",
        () -> {
          ws.shell("rm -rf .specsweep");
          ws.allMatch(9, "-j", workers);
          return loggedMicros("slow") > loggedMicros("quick") + 10_000;
        });
  }

  @Test
  void theProfileIsReadFromTheLog() {
    ws.run("profile").refuses("no log");
    firstSweep("2");
    ws.shell("rm -r specs");
    String text = ws.run("profile").exits(0).out();
    assertThat(text)
        .contains("run of 9 specs", "tree", "runs", "harness", "idle")
        .containsSubsequence("slow/last.sh", "quick/", "  slow\n", "  quick\n");
    assertThat(ws.run("profile").out()).isEqualTo(text);
    assertThat(ws.run("profile", "--json", "--top", "1").json().at("/specs/0/wall_ms").asLong())
        .isEqualTo(loggedMicros("slow") / 1000);
  }

  @Test
  void aSpecThatWasSlowStartsFirstNextTime() {
    firstSweep("1");
    assertThat(ws.measurements().get(0).get("spec").asText()).isEqualTo("quick/0.sh");
    ws.allMatch(9, "-j", "1");
    assertThat(ws.measurements().get(0).get("spec").asText()).isEqualTo("slow/last.sh");
  }

  @Test
  void runawaysLeadToLimitsThatKeepEveryAnswer() {
    ws.config("[limits]\ncpu = '3s'\n");
    ws.shell("rm -r specs/slow");
    ws.spec("loop.sh", "while :; do :; done", "done");
    Workspace.await(
        "a sweep that no other process slowed",
        () -> ws.run("run").exits(0).out().contains("`specsweep profile` proposes"));
    assertThat(ws.run("profile").out()).endsWith("[limits]\ncpu = \"1s\"\nmemory = \"64MiB\"\n");
    ws.run("check", "loop.sh").exits(0);
    assertThat(ws.run("profile").out())
        .as("a part of the suite tells too little")
        .doesNotContain("[limits]");
  }

  @Test
  void onlyTheFirstSweepNamesAnErrorThatTheReferenceOftenHas() {
    IntStream.range(0, 5)
        .forEach(
            i -> ws.spec("odd/" + i + ".sh", "echo 'Error: bad version " + i + "' >&2; exit 1"));
    assertThat(ws.run("run").out())
        .contains(
            "The reference fails on 5 of 14 specs, on 5 of them with: Error: bad version <n>");
    assertThat(ws.run("run").out()).doesNotContain("The reference fails");
  }
}

package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.limits.WorkFolder;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ShowAndExecTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void showGivesADiffAndCommandsThatWork() {
    ws.config("");
    ws.set("suite", "overlay = 'shim'");
    ws.write("shim/data", "laid over\n");
    ws.spec("it's.sh", "seq 10; cat data; printf '%s\\033' $1");
    ws.spec("same.sh", "echo");
    assertThat(ws.run("show", "it's.sh").exits(1).out())
        .contains(
            "it's.sh  DIFF stdout, 1 line",
            "--- reference stdout\n+++ subject stdout\n@@ -9,4 +9,4 @@\n 9\n 10\n laid over\n-reference\\x1b\n\\ No newline")
        .doesNotContain("\033");
    JsonNode shown = ws.run("show", "it's.sh", "--json").json();
    assertThat(ws.shell(shown.at("/subject/command").asText())).endsWith("laid over\nsubject\033");
    ws.run("show", "same.sh").exits(0);
    ws.run("show", "*.sh").refuses("selects 2 specs");
    assertThat(ws.path("record")).doesNotExist();
  }

  @Test
  void execExitsAsItsCommandDid() {
    Reply reply = ws.run("exec", "--", "sh", "-c", "echo out; pwd >&2; exit 3").exits(3);
    assertThat(reply.out() + reply.err()).isEqualTo("out\n" + ws.root() + "\n");
    ws.run("exec", "sh", "-c", "kill -SEGV $$").exits(139);
    assertThat(
            ws.run("exec", "--cpu", "100ms", "--wall-ratio", "1", "--", "sleep", "30")
                .exits(124)
                .err())
        .contains("wall");
    assertThat(ws.run("exec", "--", "no-such-program").exits(125).err()).contains("not on PATH");
    assertThat(ws.run("exec", "--memory", "lots", "--", "true").exits(125).err())
        .contains("--memory");
  }

  @Test
  void execTakesVariablesAndInputAndLeavesArgumentsAlone() {
    ws.write("input", "from a file\n");
    ws.environment.put("MINE", "m");
    JsonNode json =
        ws.run(
                "exec",
                "--json",
                "--env",
                "MINE",
                "--env",
                "A=b=c",
                "--stdin",
                "input",
                "sh",
                "-c",
                "cat; echo $MINE $A $0 $1",
                "@input",
                "--cpu")
            .exits(0)
            .json();
    assertThat(json.get("stdout").asText()).isEqualTo("from a file\nm b=c @input --cpu\n");
  }

  @Test
  void aRunawayAllocationIsStoppedNearItsBound() {
    Needs.programs("perl");
    // A busy machine can delay a sample, so the run is made until one comes in time.
    Workspace.await(
        "a stop near the bound",
        () -> {
          JsonNode json =
              ws.run(
                      "exec",
                      "--json",
                      "--memory",
                      "512M",
                      "perl",
                      "-e",
                      "push @a, 'x' x 1e6 for 1..3000")
                  .exits(124)
                  .json();
          assertThat(json.get("bound").asText()).isEqualTo("memory");
          long peak = json.get("peak_rss_kib").asLong();
          assertThat(peak).isGreaterThanOrEqualTo(512L << 10);
          return peak <= 768L << 10;
        });
  }

  @Test
  void runtimesThatReserveFarMoreThanTheyUseFit() {
    Needs.programs("node");
    ws.write("specs/a.js", "console.log('hi')");
    ws.write(
        "specs/A.java",
        "class A { public static void main(String[] a) { System.out.println(\"hi\"); } }");
    for (List<String> side :
        List.of(
            List.of("node", "*.js"),
            List.of(System.getProperty("java.home") + "/bin/java", "*.java"))) {
      ws.write(
          "specsweep.toml",
          "[suite]\nroot = 'specs'\ninclude = '%s'\n[subject]\ncommand = ['%s', '{spec}']\n[reference]\ncommand = ['echo', 'hi']\n[limits]\nmemory = '512MiB'\n"
              .formatted(side.get(1), side.get(0)));
      ws.allMatch(1);
      assertThat(ws.measurements().get(0).get("peak_rss_kib").asLong()).isLessThan(10 << 10);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1"})
  void theDoctorProvesEachBoundAndFailsOnAMissingInterpreter(String portable) {
    ws.environment.put(WorkFolder.PORTABLE, portable);
    assertThat(ws.run("doctor").exits(0).out())
        .contains(
            "ok    cpu",
            "ok    wall",
            "ok    memory",
            "ok    output",
            "ok    scratch",
            "ok    signals",
            "isolation");
    ws.spec("a.sh", "echo");
    ws.write("specsweep.toml", Workspace.CONFIG.replace("\"sh\"", "\"no-such-shell\""));
    assertThat(ws.run("doctor").exits(1).out()).containsPattern("fail  config .*no-such-shell");
  }

  @Test
  void execHasItsOwnExitForAFaultWhereverDebugStands() {
    ws.run("--debug", "exec", "--cpu", "never", "true").exits(125);
    ws.run("exec", "--debug", "--cpu", "never", "true").exits(125);
  }
}

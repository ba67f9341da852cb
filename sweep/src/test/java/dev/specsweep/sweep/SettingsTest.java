package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each key of the config, seen from inside a run. */
class SettingsTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void theEnvironmentIsLayeredAndHoldsNothingElse() {
    ws.environment.putAll(Map.of("PASSED", "p", "EMPTY", "", "OVER", "caller", "OTHER", "x"));
    ws.write(
        "specsweep.toml",
        """
        [suite]
        root = "specs"
        include = "*.sh"
        [subject]
        command = ["env"]
        env = { SIDE = "{spec} {other}", TZ = "" }
        [reference]
        command = ["true"]
        [env]
        pass = ["PASSED", "EMPTY", "OVER", "UNSET"]
        set = { OVER = "config", SIDE = "both" }
        """);
    ws.spec("a.sh", "");
    assertThat(
            ws.run("show", "a.sh", "--json").exits(1).json().at("/subject/stdout").asText().lines())
        .containsExactlyInAnyOrder(
            "PATH=" + ws.environment.get("PATH"),
            "HOME={home}",
            "TMPDIR={tmp}",
            "LANG=C.UTF-8",
            "TZ=",
            "PASSED=p",
            "EMPTY=",
            "OVER=config",
            "SIDE={suite}/a.sh {other}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void theTreeIsTheSuiteThenTheOverlayThenTheSetup(String isolation) {
    ws.config(isolation, "[record]\ndir = 'specs/record'\n");
    ws.set(
        "suite",
        "overlay = 'shim'\nsetup = ['sh', '-c', 'cat data > made; pwd > where; echo once >> "
            + ws.outside()
            + "/setups']\nexclude = 'fixtures'");
    ws.write("specs/data", "suite\n");
    ws.write("shim/data", "overlay\n");
    ws.write("specs/.git/HEAD", "");
    ws.spec("fixtures/x.sh", "exit 1");
    ws.shell("chmod 751 specs/fixtures/x.sh");
    for (String name : List.of("a.sh", "b.sh")) {
      ws.spec(
          name,
          "cat made \"$(cat where)/data\"; ls -l fixtures/x.sh | cut -c1-10; ls -d .git record 2>/dev/null; echo spoilt > made",
          "overlay\noverlay\n-rwxr-x--x");
    }
    ws.run("run", "-j", "2").exits(0);
    assertThat(ws.outside().resolve("setups")).hasContent("once");
    assertThat(ws.read("specs/record/verdicts.tsv")).endsWith("a.sh\tMATCH\nb.sh\tMATCH\n");
    ws.run("check").exits(0);
    assertThat(ws.path("specs/made")).doesNotExist();
  }

  @Test
  void aSetupThatFailsShowsItsOutput() {
    ws.config("");
    ws.set("suite", "setup = ['sh', '-c', 'echo no rule >&2; exit 2']");
    ws.spec("a.sh", "echo");
    ws.run("run").refuses("specsweep.toml:2: suite.setup", "exit 2", "no rule");
  }

  @ParameterizedTest
  @CsvSource({"root,{suite}", "spec,{suite}/dir", "scratch,{run}/cwd"})
  void aRunStartsWhereCwdSays(String cwd, String folder) {
    ws.config("");
    ws.set("suite", "cwd = '" + cwd + "'");
    ws.spec("dir/a.sh", "pwd -P", folder);
    ws.allMatch(1);
  }

  @Test
  void theInputIsTheSpecsFileWhereThatExists() {
    ws.config("");
    ws.set("suite", "stdin = '{spec}.in'");
    ws.spec("with.sh", "cat", "input");
    ws.write("specs/with.sh.in", "input\n");
    ws.spec("without.sh", "cat; echo", "");
    ws.allMatch(2);
  }

  @Test
  void laterOverridesWinAndOnlyTheirLimitsReachTheHeader() {
    ws.config(
        "[[override]]\nmatch = '*'\nskip = 'all'\ncpu = '7s'\n[[override]]\nmatch = 'b.sh'\nskip = ''\ncpu = 0.5\n");
    ws.spec("a.sh", "exit 1");
    ws.spec("b.sh", "ulimit -t", "1");
    ws.run("run").exits(0);
    assertThat(ws.record())
        .contains(
            "# override: * cpu=7s\n# override: b.sh cpu=500ms\na.sh\tSKIP\tall\nb.sh\tMATCH\n");
  }

  /**
   * The others need both workers at once, so an exclusive spec that took one would end before
   * either.
   */
  @Test
  void anExclusiveSpecRunsAlone() {
    ws.config("[[override]]\nmatch = 'a*'\nexclusive = true\n");
    for (int i = 0; i < 2; i++) {
      ws.spec("a" + i + ".sh", "ls OUTSIDE | grep -c ended", "2");
      ws.spec(
          "b" + i + ".sh",
          "touch OUTSIDE/%d; until [ -e OUTSIDE/%d ]; do sleep 0.01; done; touch OUTSIDE/ended%d; echo"
              .formatted(i, 1 - i, i),
          "");
    }
    ws.allMatch(4, "-j", "2");
    assertThat(ws.measurements())
        .filteredOn(line -> line.get("spec").asText().startsWith("a"))
        .allMatch(line -> line.get("worker").asInt() == 1);
  }

  @Test
  void theReferencesVersionIsInTheHeaderAndAPassedSecretIsNotInACause() {
    ws.environment.put("KEY", "correct horse");
    ws.config("version = ['sh', '-c', 'echo 5.2; echo more']\n[env]\npass = ['KEY']\n");
    ws.spec("a.sh", "echo \"$KEY\" " + ws.root() + "/build", "x");
    ws.run("run").exits(0);
    assertThat(ws.record()).contains("# reference: 5.2\n", "got \"{env:KEY} {config}/build\"");
  }

  @Test
  void aProgramWithASlashIsRelativeToTheConfigAndKeepsItsSymlink() {
    ws.write(
        "sub/specsweep.toml",
        Workspace.CONFIG
            .replace("\"specs\"", "\"../specs\"")
            .replace("\"sh\", \"{spec}\", \"subject\"", "\"../bin/alias\", \"{spec}\""));
    ws.write("bin/real", "#!/bin/sh\nbasename \"$0\"\n");
    ws.shell("chmod +x bin/real; ln -s real bin/alias");
    ws.spec("a.sh", "", "alias");
    ws.run("run", "-c", "sub").exits(0);
    assertThat(ws.read("sub/record/verdicts.tsv")).endsWith("a.sh\tMATCH\n");
  }
}

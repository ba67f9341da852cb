package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What leaves the machine holds no secret, and what a spec prints commands no CI service. */
@Tag("slow")
class PublishedTest {
  private static final String SECRET = "zebra-9981-quartz";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuiteThatPrintsSecrets() {
    ws.config("[env]\npass = ['MADE_UP']\n[limits]\noutput = '1M'\n");
    ws.environment.put("MADE_UP", SECRET);
    ws.spec("a.sh", "echo $MADE_UP $1; echo cannot load /home/someone/lib >&2; exit 1");
    ws.spec("flood.sh", "yes $MADE_UP", "");
    ws.spec(
        "key.sh",
        "printf '%s\\n' '-----BEGIN RSA PRIVATE KEY-----' $(echo bWFkZSB1cCBmb3IgYSB0ZXN0 | tr a-z A-Z)",
        "");
  }

  @Test
  void aShardsFolderHasNone() {
    ws.environment.put("SPECSWEEP_STATE", ws.path("state").toString());
    ws.run("run", "--shard", "1/1", "--out", "shard").exits(0);
    assertThat(ws.shell("find shard -type f | xargs cat"))
        .contains("{env:MADE_UP} subject", "cannot load {path}")
        .doesNotContain("zebr", "/home/someone", "BWFKZSB1", ws.root().toString());
    ws.run("merge", "shard").exits(0);
  }

  @Test
  void norHasAReportThatIsMadeWithoutTheVariable() {
    ws.run("run").exits(0);
    ws.environment.remove("MADE_UP");
    ws.run("report", "--html", "r.html").exits(0);
    assertThat(ws.read("r.html")).contains("{env:MADE_UP}").doesNotContain("zebr");
  }

  @Test
  void norHasASidecar() {
    assertThat(ws.run("bless", "a.sh", "key.sh").exits(1).out())
        .contains("a.sh  its answer holds {env:MADE_UP}");
    assertThat(ws.path("specs/a.out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "run --json",
        "run --list",
        "check",
        "check --json",
        "show ::error::x.sh",
        "show ::error::x.sh --json",
        "causes",
        "causes --json",
        "causes --format markdown",
        "matrix --specs",
        "matrix --specs --format markdown",
        "diff old",
        "diff old --json",
        "diff old --format markdown",
        "reduce ::error::x.sh --repeat 1",
        "show ::error::x.sh --under env",
        "profile"
      })
  void noLineOfASpecIsACommandToGithub(String command) {
    ws.shell("rm specs/*");
    ws.spec("::error::x.sh", "echo");
    ws.spec("##[error]y.sh", "echo");
    ws.allMatch(2);
    ws.shell("cp -R record old");
    ws.spec("::error::x.sh", "cat <<E\n::error::$1 ##[error]\nE");
    if (!command.matches("(check|run).*")) {
      ws.run("run").exits(0);
    }
    if (command.matches("reduce.*|.*--under.*")) {
      ws.environment.put("GITHUB_ACTIONS", "true");
    }
    Reply reply = ws.run(command.split(" ", -1));
    assertThat(reply.code()).as(reply.err()).isLessThan(2);
    assertThat(reply.out() + reply.err())
        .contains("error")
        .doesNotContain("##[")
        .doesNotContainPattern("(?m)^\\s*::");
    if (command.equals("causes --json")) {
      assertThat(reply.json().toString()).contains("##[error]");
    }
  }
}

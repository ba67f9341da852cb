package dev.specsweep.sweep.command.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class BisectTest {
  @RegisterExtension final Workspace ws = new Workspace();

  /** Commits 1 to 64, in which the interpreter goes wrong at one and does not build at others. */
  private void repository(int guilty, String broken) {
    Needs.programs("git");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace(
            "[\"sh\", \"{spec}\", \"subject\"]",
            "[\"out/lang\", \"{spec}\"]\nbuild = [\"sh\", \"build\"]"));
    ws.write("build", "mkdir -p out && sh -n source && cp source out/lang && chmod +x out/lang\n");
    ws.shell(
        """
        git init -q; git config user.name test; git config user.email test@example.invalid
        for i in $(seq 64); do
          printf '#!/bin/sh\\necho %%s # %%s\\n' $([ $i -ge %d ] && echo wrong || echo right) $i > source
          case $i in %s) echo '(' >> source ;; esac
          git add .; git commit -qm "commit $i"
        done
        echo uncommitted >> source
        """
            .formatted(guilty, broken));
    ws.spec("new.sh", "echo right");
  }

  @Test
  void theGuiltyCommitIsNamedAndTheCheckoutUntouched() {
    repository(41, "32|33");
    String state = "git status --porcelain; cat source; find .git -type f | sort";
    String before = ws.shell(state);
    Reply reply = ws.run("bisect", "new.sh", "--good", "HEAD~63", "--bad", "HEAD").exits(0);
    assertThat(reply.out())
        .contains("MATCH -> DIFF", ws.shell("git rev-parse HEAD~23").strip() + " commit 41");
    assertThat(reply.err()).contains("commit 32: does not build");
    assertThat(ws.shell(state)).isEqualTo(before);
    ws.run("bisect", "new.sh", "--good", "HEAD~3").refuses("at both ends");
    ws.run("bisect", "new.sh", "--good", "HEAD~32").refuses("--good does not build");
    ws.run("bisect", "new.sh", "--good", "nowhere").refuses("not a revision");
  }

  @Test
  void whereItsParentDoesNotBuildBothAreSuspects() {
    repository(41, "40");
    JsonNode json = ws.run("bisect", "new.sh", "--good", "HEAD~63", "--json").exits(1).json();
    assertThat(json.get("suspects"))
        .map(JsonNode::asText)
        .isEqualTo(ws.shell("git rev-parse HEAD~23 HEAD~24").lines().toList());
  }

  @Test
  void onlyAnIncrementalBisectionKeepsWhatTheLastBuildMade() {
    repository(41, "none");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace("\"build\"]", "\"-c\", \"ls out >> " + ws.outside() + "/found; sh build\"]"));
    ws.run("bisect", "new.sh", "--good", "HEAD~24", "--bad", "HEAD~22").exits(0);
    assertThat(ws.outside().resolve("found")).isEmptyFile();
    assertThat(
            ws.run("bisect", "new.sh", "--good", "HEAD~24", "--bad", "HEAD~22", "--incremental")
                .exits(0)
                .out())
        .contains("commit 41");
    assertThat(ws.outside().resolve("found")).hasContent("lang\nlang");
  }

  /**
   * Runs a script in a new repository, where {@code c NAME SCRIPT} commits and tags an interpreter.
   * In that, {@code $n} counts the runs.
   */
  private void history(String config, String script) {
    Needs.programs("git");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace("\"{spec}\", \"subject\"", "\"{config}/lang\", \"{spec}\"")
            + config);
    ws.openOutside();
    ws.spec("a.sh", "echo right");
    ws.shell(
        """
        git init -q -b main; git config user.name test; git config user.email test@example.invalid
        echo 0 > $OUTSIDE/n; chmod 666 $OUTSIDE/n
        c() {
          printf '%s\\n' "read n < $OUTSIDE/n; echo \\$((n + 1)) > $OUTSIDE/n # $1" "$2" > lang
          git add .; git commit -qm $1; git tag $1
        }
        """
            + script);
  }

  private String id(String tag) {
    return ws.shell("git rev-parse " + tag).strip();
  }

  /** With two runs for each commit, the search takes some that crash for good ones. */
  @Test
  void aCrashThatComesAndGoesIsTracedToItsCommitThoughItIsMarkedFlaky() {
    history(
        "[[override]]\nmatch = 'a.sh'\nflaky = 'a race'\n",
        """
        c c1 'echo right'; c c2 'echo right'
        for i in 3 4 5 6 7 8 9; do c c$i '[ $((n % 3)) = 0 ] && kill -SEGV $$; echo right'; done
        """);
    JsonNode json = ws.run("bisect", "a.sh", "--good", "c1", "--repeat", "2", "--json").json();
    assertThat(json.get("commit").asText()).isEqualTo(id("c3"));
    assertThat(json.at("/move/new/verdict").asText()).isEqualTo("CRASH");
    assertThat(json.get("shown").asInt()).isBetween(10, json.get("runs").asInt() / 2);
    assertThat(json.get("further")).isEmpty();
    ws.run("bisect", "a.sh", "--good", "c3").refuses("cannot tell", "varies at --good");
  }

  @Test
  void aFailureThatDoesNotComeAgainIsBlamedOnNoCommit() {
    history("", "c c1 'echo right'; c c2 '[ $n = 1 ] && kill -SEGV $$; echo right'");
    Reply reply = ws.run("bisect", "a.sh", "--good", "c1", "--repeat", "1").exits(1);
    assertThat(reply.out()).contains("Cannot tell", "1 of 32 runs").doesNotContain("moved at");
  }

  @Test
  void eachFurtherChangeIsNamedButNotAValueThatVaries() {
    history(
        "",
        """
        c c1 'echo right'; c c2 'echo wrong'; c c3 'echo wrong'; c c4 'kill -SEGV $$'
        c c5 'echo $n'; c c6 'echo $n'
        """);
    Reply reply = ws.run("bisect", "a.sh", "--good", "c1").exits(0);
    assertThat(reply.out())
        .containsSubsequence(
            "MATCH -> DIFF", id("c2"), "DIFF -> CRASH", id("c4"), "CRASH -> DIFF", id("c5"))
        .doesNotContain(id("c3"), id("c6"));
  }

  @Test
  void aBranchIsNotBlamedForTheRowThatItBeganWith() {
    history(
        "",
        """
        c old 'echo older'; c good 'echo right'; c fine 'echo right'
        git checkout -qb side old; for i in 1 2 3 4; do c s$i 'echo older'; done
        git checkout -q main; git merge -q -s ours side -m merge; c guilty 'echo wrong'
        """);
    JsonNode json = ws.run("bisect", "a.sh", "--good", "good", "--json").exits(0).json();
    assertThat(json.get("commit").asText()).isEqualTo(id("guilty"));
    assertThat(json.get("further")).isEmpty();
  }

  @Test
  void oneReportedCaseIsFollowedThroughSteps() {
    repository(41, "none");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceAll(
            "(?s)\\[subject].*",
            """
    [subject]
    build = ["sh", "build"]
    steps = [{ name = "cc", command = ["true"] }, { name = "run", command = ["out/lang"] }]
    [cases]
    pattern = '(?P<name>)(?P<result>.+)'
    pass = "right"
    """));
    assertThat(
            ws.run("bisect", "new.sh::1", "--good", "HEAD~26", "--bad", "HEAD~20").exits(0).out())
        .contains("new.sh::1  MATCH -> DIFF", "commit 41");
    ws.run("bisect", "new.sh::2", "--good", "HEAD~26").refuses("selects no case");
  }
}

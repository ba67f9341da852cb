package dev.specsweep.sweep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Follows the guide and the task pages as a reader would. It runs each command of a console block,
 * and looks for the lines that the page shows below it. A block marked "toml add" goes into the
 * config.
 */
class GuideIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(console|toml add)\n(.*?)```");
  private static final Pattern STEP = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");

  @RegisterExtension final Workspace ws = new Workspace();

  private static String page(String name) throws IOException {
    return Files.readString(Workspace.CHECKOUT.resolve("docs/" + name + ".md"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "guide",
        "shapes",
        "loop",
        "triage",
        "young",
        "sanitizers",
        "coverage",
        "hunt",
        "ci",
        "team",
        "subjects",
        "report",
        "sharding",
        "perf"
      })
  void eachCommandPrintsWhatThePageSays(String name) throws IOException {
    Needs.programs("make", "git", "gdb", "gcov", "lua5.3", "lua5.4", "luajit");
    for (String who : List.of("AUTHOR", "COMMITTER")) {
      ws.environment.putAll(
          Map.of("GIT_" + who + "_NAME", "test", "GIT_" + who + "_EMAIL", "test@example.invalid"));
    }
    String page = page(name);
    Matcher example = Pattern.compile("copy\\s+of\\s+`(examples/[a-z/-]+)`").matcher(page);
    assertThat(example.find()).as("the page names its example").isTrue();
    ws.shell("cp -R '" + Workspace.CHECKOUT.resolve(example.group(1)) + "' example");
    if (page.contains("(guide.md#make-the-first-record)")) {
      BLOCK.matcher(page("guide")).results().limit(1).forEach(this::follow);
    }
    assertThat(BLOCK.matcher(page).results()).isNotEmpty();
    BLOCK.matcher(page).results().forEach(this::follow);
  }

  private void follow(MatchResult block) {
    if (block.group(1).equals("toml add")) {
      ws.write("example/specsweep.toml", ws.read("example/specsweep.toml") + "\n" + block.group(2));
      return;
    }
    for (MatchResult step : STEP.matcher(block.group(2)).results().toList()) {
      Reply reply =
          ws.start(
                  "specsweep() { $SPECSWEEP \"$@\"; }; cd example; { " + step.group(1) + "; } 2>&1")
              .finish();
      assertThat(reply.code())
          .as(step.group(1) + "\n" + reply.out())
          .isIn(
              step.group(2).isEmpty() || step.group(2).contains("Passed")
                  ? List.of(0)
                  : step.group(2).contains("Failed:") ? List.of(1) : List.of(0, 1));
      assertThat(reply.out())
          .as(step.group(1))
          .containsPattern(
              step.group(2)
                  .lines()
                  .map(
                      line ->
                          Stream.of(line.split("\\.\\.\\.", -1))
                              .map(Pattern::quote)
                              .collect(joining(".*", "^", "$")))
                  .collect(joining("(?s:.*)", "(?m)", "")));
    }
  }
}

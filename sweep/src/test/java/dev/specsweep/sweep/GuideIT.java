package dev.specsweep.sweep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs each command of the guide, and looks for the lines that the guide shows below it. */
class GuideIT {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void eachCommandPrintsWhatTheGuideSays() throws IOException {
    Needs.programs("make", "git", "gdb");
    ws.environment.put("EXAMPLE", Workspace.CHECKOUT.resolve("examples/calc").toString());
    Stream.of("AUTHOR", "COMMITTER")
        .forEach(
            who ->
                ws.environment.putAll(
                    Map.of(
                        "GIT_" + who + "_NAME",
                        "test",
                        "GIT_" + who + "_EMAIL",
                        "test@example.invalid")));
    ws.shell("cp -R \"$EXAMPLE\" calc");
    List<MatchResult> steps =
        Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)")
            .matcher(Files.readString(Workspace.CHECKOUT.resolve("docs/guide.md")))
            .results()
            .toList();
    assertThat(steps).hasSizeGreaterThan(10);
    for (MatchResult step : steps) {
      Reply reply =
          ws.start("specsweep() { $SPECSWEEP \"$@\"; }; cd calc; { " + step.group(1) + "; } 2>&1")
              .finish();
      reply.exits(
          step.group(2).contains("Failed:") || step.group(2).startsWith("division/") ? 1 : 0);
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

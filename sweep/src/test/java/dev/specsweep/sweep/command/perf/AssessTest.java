package dev.specsweep.sweep.command.perf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssessTest {
  private static final String BATCHES =
      "batches = [[179, 181], [183, 183], [180, 182], [181, 183]]";

  @RegisterExtension final Workspace ws = new Workspace();
  private String complete;

  @BeforeEach
  void theWorkedExample() throws IOException {
    ws.write(
        "evidence.toml",
        Files.readString(Workspace.CHECKOUT.resolve("examples/assessment/evidence.toml")));
    ws.write("profile.txt", "a profile\n");
    complete =
        ws.read("evidence.toml")
            .replaceFirst("batch-medians = .*", BATCHES)
            .replace(
                "[profile]",
                "[profile]\nfile = 'profile.txt'\ndigest = '"
                    + Digest.ofFile(ws.path("profile.txt"))
                    + "'");
  }

  private Reply assess(String evidence) {
    ws.write("evidence.toml", evidence);
    return ws.run("perf", "assess", "evidence.toml", "--json");
  }

  @Test
  void withoutRawBatchesAndTheProfileItIsABlockedHandoff() {
    assertThat(assess(ws.read("evidence.toml")).exits(1).json().get("missing")).hasSize(2);
    String page = ws.read("performance-assessment.md");
    assertThat(page)
        .contains(
            "`blocked`",
            "| 182 ms | 109 ms | -40.1% |",
            "| 196 ms | 118 ms | -39.8% |",
            "| 74 MB | 77 MB | +3 MB |",
            "at most 1.1% off",
            "(provisional)",
            "No recommendation",
            "| Metric | Baseline | Candidate | Difference | Decision rule | Classification |",
            "| Material claim or decision | Evidence |");
    assertThat(page.lines().filter(line -> line.startsWith("## ")).map(line -> line.substring(3)))
        .containsExactly(
            "Status and decision",
            "Reproduction protocol",
            "Baseline facts",
            "Profile observation and hypothesis",
            "Experiment results",
            "Causal assessment",
            "Correctness, tradeoff, and approval",
            "Recommendation and next action",
            "Residual uncertainty",
            "Traceability");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "title|title|accept",
        "answer = \"|answer = \"x|reject",
        "protocol = \"|protocol = \"x|blocked",
        "digest = '|digest = '0|blocked",
        "success =|#|blocked",
        "\\[179, 181]|[160, 161]|inconclusive",
        "noise = \"5%\"|noise = \"45%\"|inconclusive",
        "20%|41%|reject",
        "8 MB|2 MB|reject"
      })
  void theFirstLineOfTheRulesThatAppliesWins(String from, String to, String status) {
    assertThat(
            assess(complete.replaceFirst(from, to))
                .exits(status.equals("accept") ? 0 : 1)
                .json()
                .get("status")
                .asText())
        .isEqualTo(status);
  }

  @Test
  void onlyAnApprovalThatIsGivenLiftsTheMemoryCeiling() {
    String over =
        complete.replace("8 MB", "2 MB") + "[[approval]]\nfor = 'memory'\nrole = 'maintainer'\n";
    assess(over).exits(1);
    assertThat(ws.read("performance-assessment.md")).contains("memory by maintainer: pending");
    assess(over + "given = true\n").exits(0);
  }

  @Test
  void theTemplateIsBlockedAndAMistakeIsRefused() {
    assertThat(
            assess(ws.run("perf", "assess", "--template").exits(0).out())
                .exits(1)
                .json()
                .get("missing"))
        .hasSize(7);
    ws.run("perf", "assess", "--template", "evidence.toml").refuses("exists");
    assess(complete.replace("samples = [170", "samples = [-170")).refuses("baseline.samples");
    assess(complete.replace("samples = [170", "samples = [1e308")).refuses("baseline.samples");
    assess(complete).exits(0);
    ws.run("perf", "assess", "evidence.toml", "--out", "profile.txt").refuses("profile");
    assess(complete.replace("hypothesis", "hypotesis")).refuses("did you mean");
  }

  @Test
  void bothSidesCanComeFromAComparison() {
    ws.write(
        "specsweep.toml",
        "[perf]\nsamples = 2\n[[perf.case]]\nname = 'a'\ncommand = ['{bin}']\nbatches = true\n");
    List.of(182, 109)
        .forEach(
            ms ->
                ws.write(
                    "v" + ms,
                    "#!/bin/sh\necho '{\"ns_per_op\": ["
                        + ms
                        + "e6], \"iterations\": 1, \"checksum\": 1}'\n"));
    ws.shell("chmod +x v1*");
    ws.write("compare.json", ws.run("perf", "compare", "v182", "v109", "--json").exits(0).out());
    assess(
            complete.replaceAll("(?m)^(revision|protocol|samples|peak-memory|answer) = .*$", "")
                + "[comparison]\nfile = 'compare.json'\ncase = 'a'\n")
        .exits(0);
    assertThat(ws.read("performance-assessment.md")).contains("| 182 ms | 109 ms | -40.1% |");
  }
}

package dev.specsweep.gates.perf.assess;

import static java.util.stream.Collectors.joining;

import dev.specsweep.gates.Input;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.record.text.Markdown;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * {@code performance-assessment.md}. It keeps facts apart from inference, and cites the evidence by
 * id.
 */
public final class AssessmentPage {
  public static final String NAME = "performance-assessment.md";

  private static final String ABSENT = "not given";

  private final Assessment assessment;
  private final Evidence evidence;
  private final Assessment.Status status;
  private final StringBuilder page = new StringBuilder();

  private AssessmentPage(Assessment assessment) {
    this.assessment = assessment;
    this.evidence = assessment.evidence();
    this.status = assessment.decide().status();
  }

  public static String render(Assessment assessment) {
    AssessmentPage writer = new AssessmentPage(assessment);
    writer.decision();
    writer.facts();
    writer.results();
    writer.conclusions();
    writer.traceability();
    return writer.page.toString();
  }

  private void section(String heading, String... paragraphs) {
    page.append("\n## ").append(heading).append('\n');
    Stream.of(paragraphs)
        .filter(text -> !text.isEmpty())
        .forEach(text -> page.append('\n').append(text.strip()).append('\n'));
  }

  private static String given(Optional<String> text) {
    return text.map(it -> Markdown.text(it.strip().replaceAll("\\s+", " "))).orElse(ABSENT);
  }

  private static String table(List<String> titles, Stream<List<String>> rows) {
    return Markdown.row(titles)
        + "|:--".repeat(titles.size())
        + "|\n"
        + rows.map(Markdown::row).collect(joining());
  }

  private static String numbers(List<Double> values) {
    return values.isEmpty()
        ? ABSENT
        : values.stream()
                .map(value -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
                .collect(joining(" "))
            + " (ms)";
  }

  private static String memory(long bytes) {
    return Figures.number(bytes / 1048576.0) + " MB";
  }

  private boolean blocked() {
    return status == Assessment.Status.BLOCKED;
  }

  private void decision() {
    page.append(blocked() ? "# Evidence-gap handoff" : "# Performance assessment")
        .append(evidence.title().isPresent() ? ": " + given(evidence.title()) : "")
        .append('\n');
    section(
        "Status and decision",
        "**Status:** `" + status.label() + "`",
        assessment.decide().reason(),
        !blocked()
            ? ""
            : table(
                List.of("Missing item", "Decision that it prevents", "Owner", "Recovered when"),
                assessment.gaps().stream()
                    .map(
                        gap -> List.of(gap.item(), gap.prevents(), gap.owner(), gap.recovered()))));
  }

  private String rules() {
    Evidence.Rules rules = evidence.rules();
    return "success: "
        + rules
            .success()
            .map(share -> "at least " + Figures.share(share) + " faster")
            .orElse(ABSENT)
        + "; noise: "
        + rules.noise().map(Figures::share).orElse(ABSENT)
        + "; memory: "
        + rules.memory().map(size -> "at most " + memory(size.bytes()) + " more").orElse(ABSENT);
  }

  private void facts() {
    section(
        "Reproduction protocol",
        String.join(
            "\n",
            "- Baseline revision: " + given(evidence.baseline().revision()) + " (E1)",
            "- Candidate revision: " + given(evidence.candidate().revision()) + " (E1)",
            "- Scope of the change: " + given(evidence.scope()) + " (E1)",
            "- Fixture digest: " + given(evidence.fixtureDigest()) + " (E1)",
            "- Baseline protocol: " + given(evidence.baseline().protocol()) + " (E2)",
            "- Candidate protocol: " + given(evidence.candidate().protocol()) + " (E2)",
            "- Rules declared beforehand: " + rules() + " (E3)"));
    List<Double> samples = evidence.baseline().samples();
    section(
        "Baseline facts",
        samples.isEmpty()
            ? "The baseline's samples are " + ABSENT + "."
            : "Fact: "
                + samples.size()
                + " samples have a median of "
                + Figures.time(Stats.median(samples))
                + " and a p95 of "
                + Figures.time(Stats.percentile(samples, 95))
                + " (E4).",
        Double.isNaN(assessment.drift())
            ? "How much the baseline varies is not known."
            : (assessment.hasRawBatches() ? "Fact: " : "Reported, and not recalculated: ")
                + assessment.batchMedians().size()
                + " independent batches have the medians "
                + numbers(assessment.batchMedians())
                + ", at most "
                + Figures.share(assessment.drift())
                + " off the baseline's (E6).");
    section(
        "Profile observation and hypothesis",
        "Observation, in the author's words"
            + evidence.profile().flaw().map(flaw -> " and unverified, as " + flaw).orElse("")
            + ": "
            + given(evidence.profile().summary())
            + " (E7)",
        "Hypothesis, which is inference: " + given(evidence.hypothesis()) + " (E9)");
  }

  private String classify(Optional<Boolean> met) {
    return met.map(
            it -> (it ? "meets the rule" : "misses the rule") + (blocked() ? " (provisional)" : ""))
        .orElse("cannot be classified");
  }

  private List<String> timeRow(
      String metric, ToDoubleFunction<List<Double>> statistic, String rule, String classification) {
    return List.of(
        metric,
        Figures.time(statistic.applyAsDouble(evidence.baseline().samples())),
        Figures.time(statistic.applyAsDouble(evidence.candidate().samples())),
        Figures.change(assessment.change(statistic)),
        rule,
        classification);
  }

  private void results() {
    Evidence.Rules rules = evidence.rules();
    double gain = 1 - assessment.medianRatio();
    Function<Evidence.Trial, String> peak =
        trial -> trial.peak().map(size -> memory(size.bytes())).orElse("-");
    section(
        "Experiment results",
        table(
            List.of(
                "Metric", "Baseline", "Candidate", "Difference", "Decision rule", "Classification"),
            Stream.of(
                timeRow(
                    "Median (E4, E5)",
                    Stats::median,
                    rules
                        .success()
                        .map(share -> "at least " + Figures.share(share) + " faster")
                        .orElse(ABSENT),
                    classify(
                        rules
                            .success()
                            .filter(it -> !Double.isNaN(gain))
                            .map(success -> Assessment.atMost(success, gain)))),
                timeRow(
                    "p95 (E4, E5)",
                    samples -> Stats.percentile(samples, 95),
                    "none",
                    "for information" + (blocked() ? " (provisional)" : "")),
                List.of(
                    "Peak memory (E4, E5)",
                    peak.apply(evidence.baseline()),
                    peak.apply(evidence.candidate()),
                    assessment
                        .moreMemory()
                        .map(more -> (more < 0 ? "" : "+") + memory(more))
                        .orElse("-"),
                    rules
                        .memory()
                        .map(size -> "at most " + memory(size.bytes()) + " more")
                        .orElse(ABSENT),
                    classify(assessment.memoryFits())))));
  }

  private void conclusions() {
    boolean beyondNoise =
        assessment.gaps().isEmpty()
            && status != Assessment.Status.INCONCLUSIVE
            && assessment.answersAgree().orElse(false);
    section(
        "Causal assessment",
        beyondNoise
            ? "Inference: under one protocol the sides differ by more than the baseline varies (E2, E6), so the change between the revisions is the likely cause."
                + " The samples do not test the hypothesis about why (E7, E9)."
            : "No cause is inferred from this evidence.");
    section(
        "Correctness, tradeoff, and approval",
        assessment
            .answersAgree()
            .map(agree -> "Fact: the answers " + (agree ? "are equal" : "differ") + " (E8).")
            .orElse("The answers are " + ABSENT + "."),
        assessment
            .moreMemory()
            .map(
                more ->
                    "Fact: the candidate's peak memory is "
                        + memory(Math.abs(more))
                        + (more < 0 ? " lower" : " higher")
                        + " (E4, E5).")
            .orElse(""),
        evidence.approvals().isEmpty()
            ? "No approval is listed (E10)."
            : evidence.approvals().stream()
                .map(
                    approval ->
                        "- Approval of "
                            + given(Optional.of(approval.subject()))
                            + " by "
                            + given(Optional.of(approval.role()))
                            + ": "
                            + (approval.given() ? "given" : "pending")
                            + " (E10)")
                .collect(joining("\n")));
    section(
        "Recommendation and next action",
        switch (status) {
          case ACCEPT ->
              "Adopt the candidate"
                  + (evidence.approvals().stream().allMatch(Evidence.Approval::given)
                      ? "."
                      : ", once the pending approvals are given.");
          case REJECT ->
              "Keep the baseline. Mend the candidate, and measure again under the same rules.";
          case INCONCLUSIVE ->
              "Keep the baseline for now. Measure again on a quieter machine, or with a longer workload.";
          case BLOCKED ->
              "No recommendation is made. Each owner recovers the item listed above, and then the evidence is assessed again.";
        },
        "Rollback: " + given(evidence.rollback()) + " (E11)");
    section(
        "Residual uncertainty",
        "Nothing here holds beyond the measured workload, fixture and machine. The samples, the answers and the time at which the rules were declared are as the author gave them.");
  }

  private void traceability() {
    section(
        "Traceability",
        table(
            List.of("Material claim or decision", "Evidence"),
            Stream.of(
                List.of("What was compared, and how", "E1, E2"),
                List.of("The change in time and memory", "E4, E5"),
                List.of("How much the baseline varies", "E4, E6"),
                List.of("Where the time goes, and why", "E7, E9"),
                List.of("Correctness", "E8"),
                List.of("Approvals and rollback", "E10, E11"),
                List.of("The status `" + status.label() + "`", "E2 to E8, E10"))),
        String.join(
            "\n",
            "- E1: the revisions, their scope and the fixture's digest",
            "- E2: the protocols",
            "- E3: the rules",
            "- E4: the baseline's peak memory and samples: "
                + numbers(evidence.baseline().samples()),
            "- E5: the candidate's peak memory and samples: "
                + numbers(evidence.candidate().samples()),
            "- E6: the baseline batches: "
                + (evidence.batches().isEmpty()
                    ? "raw samples " + ABSENT
                    : evidence.batches().stream()
                        .map(AssessmentPage::numbers)
                        .collect(joining("; "))),
            "- E7: the profile: file "
                + given(evidence.profile().file().map(Input::fileName))
                + ", digest "
                + given(evidence.profile().digest()),
            "- E8: the answers: baseline "
                + given(evidence.baseline().answer())
                + ", candidate "
                + given(evidence.candidate().answer()),
            "- E9: the hypothesis",
            "- E10: the approvals",
            "- E11: the rollback"));
  }
}

package dev.specsweep.gates.perf.assess;

import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What follows from some evidence. Every figure is worked out from the raw samples. */
public record Assessment(Evidence evidence) {
  /** The decision. */
  public enum Status {
    ACCEPT,
    REJECT,
    BLOCKED,
    INCONCLUSIVE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A status, and the line of the rules that gave it. */
  public record Decision(Status status, String reason) {}

  /** Something without which there is no decision. */
  public record Gap(String item, String prevents, String owner, String recovered) {}

  double change(ToDoubleFunction<List<Double>> statistic) {
    return statistic.applyAsDouble(evidence.candidate().samples())
        / statistic.applyAsDouble(evidence.baseline().samples());
  }

  double medianRatio() {
    return change(Stats::median);
  }

  boolean hasRawBatches() {
    return evidence.batches().size() >= 2
        && evidence.batches().stream().allMatch(batch -> batch.size() >= 2);
  }

  List<Double> batchMedians() {
    return hasRawBatches()
        ? evidence.batches().stream().map(Stats::median).toList()
        : evidence.batchMedians();
  }

  /**
   * How far the furthest batch's median is from the baseline's, as a fraction; NaN without either.
   */
  double drift() {
    double median = Stats.median(evidence.baseline().samples());
    return batchMedians().stream()
        .mapToDouble(batch -> Math.abs(batch - median) / median)
        .max()
        .orElse(Double.NaN);
  }

  Optional<Long> moreMemory() {
    return evidence
        .baseline()
        .peak()
        .flatMap(
            before -> evidence.candidate().peak().map(after -> after.bytes() - before.bytes()));
  }

  Optional<Boolean> memoryFits() {
    return moreMemory()
        .flatMap(more -> evidence.rules().memory().map(ceiling -> more <= ceiling.bytes()));
  }

  Optional<Boolean> answersAgree() {
    return evidence
        .baseline()
        .answer()
        .flatMap(answer -> evidence.candidate().answer().map(answer::equals));
  }

  /** Comparisons are made with a margin, so that exactly a threshold counts as reaching it. */
  static boolean atMost(double value, double threshold) {
    return value <= threshold + 1e-12;
  }

  public List<Gap> gaps() {
    List<Gap> gaps = new ArrayList<>();
    String runner = "the author of the benchmark";
    if (Math.min(evidence.baseline().samples().size(), evidence.candidate().samples().size()) < 2) {
      gaps.add(
          new Gap(
              "Raw samples of both sides",
              "whether the candidate is faster",
              runner,
              "each side lists every one of its samples"));
    }
    if (!hasRawBatches()) {
      gaps.add(
          new Gap(
              "Raw samples of the independent baseline batches",
              "whether the change is more than noise",
              runner,
              "two or more batches list every one of their samples"));
    }
    if (answersAgree().isEmpty()) {
      gaps.add(
          new Gap(
              "Both sides' answers",
              "whether the candidate is correct",
              "the author of the change",
              "each side gives its output, or a digest of it"));
    }
    evidence
        .profile()
        .flaw()
        .ifPresent(
            flaw ->
                gaps.add(
                    new Gap(
                        "The profile: " + flaw,
                        "whether the change explains the gain",
                        "the author of the profile",
                        "its file is at hand, and has the digest that is given")));
    if (evidence.baseline().protocol().isEmpty()
        || !evidence.baseline().protocol().equals(evidence.candidate().protocol())) {
      gaps.add(
          new Gap(
              "One protocol for both sides",
              "whether the samples can be compared",
              runner,
              "both sides are measured by, and state, the same protocol"));
    }
    Evidence.Rules rules = evidence.rules();
    if (rules.success().isEmpty() || rules.noise().isEmpty() || rules.memory().isEmpty()) {
      gaps.add(
          new Gap(
              "The rules for success, noise and memory",
              "any decision",
              "the owner of the decision",
              "all three are declared, and then the samples are taken"));
    }
    if (moreMemory().isEmpty()) {
      gaps.add(
          new Gap(
              "Peak memory of both sides",
              "whether memory stays under its ceiling",
              runner,
              "each side gives its peak"));
    }
    return gaps;
  }

  /** The first line of the rules that applies. */
  public Decision decide() {
    if (answersAgree().equals(Optional.of(false))) {
      return new Decision(
          Status.REJECT, "The two sides give different answers, so their times do not matter.");
    }
    if (!gaps().isEmpty()) {
      return new Decision(
          Status.BLOCKED,
          "Evidence is missing, so this is an evidence-gap handoff, and its figures are provisional.");
    }
    double noise = evidence.rules().noise().orElseThrow();
    if (!atMost(drift(), noise)) {
      return new Decision(
          Status.INCONCLUSIVE,
          "The baseline's own batches vary by more than the noise that was declared.");
    }
    if (atMost(Math.abs(medianRatio() - 1), noise)) {
      return new Decision(Status.INCONCLUSIVE, "The change is within the noise that was declared.");
    }
    if (!atMost(evidence.rules().success().orElseThrow(), 1 - medianRatio())) {
      return new Decision(Status.REJECT, "The change misses the threshold for success.");
    }
    boolean approved =
        evidence.approvals().stream()
            .anyMatch(
                approval -> approval.given() && approval.subject().equalsIgnoreCase("memory"));
    if (!memoryFits().orElseThrow() && !approved) {
      return new Decision(
          Status.REJECT, "Memory passes its ceiling, and nobody has approved that.");
    }
    return new Decision(
        Status.ACCEPT,
        "The answers agree, the gain reaches its threshold, and memory is within its ceiling or approved.");
  }

  /** The JSON of {@code perf assess}. */
  public record Outline(
      String status,
      String reason,
      @Nullable Double medianRatio,
      @Nullable Double p95Ratio,
      @Nullable Double baselineDrift,
      @Nullable Long moreMemoryBytes,
      List<String> missing) {}

  public Outline json() {
    Decision decision = decide();
    return new Outline(
        decision.status().label(),
        decision.reason(),
        Figures.json(medianRatio()),
        Figures.json(change(samples -> Stats.percentile(samples, 95))),
        Figures.json(drift()),
        moreMemory().orElse(null),
        gaps().stream().map(Gap::item).toList());
  }
}

package dev.specsweep.gates.perf.measure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.record.report.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The samples of one case on one build, as they gather. None is ever dropped. */
public final class Series {
  static final List<String> FIELDS =
      List.of("name", "failure", "answers", "median_ms", "p95_ms", "warmup", "samples");

  private final String name;
  private final PerfPlan.Metric metric;
  private final List<Sample> warmup = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private final Set<String> answers = new TreeSet<>();
  private Optional<String> failure = Optional.empty();

  public Series(String name, PerfPlan.Metric metric) {
    this.name = name;
    this.metric = metric;
  }

  public void add(Sample sample, String answer, boolean isWarmup) {
    (isWarmup ? warmup : samples).add(sample);
    answers.add(answer);
  }

  public void fail(String why) {
    failure = Optional.of(why);
  }

  public String name() {
    return name;
  }

  public Optional<String> failure() {
    return failure;
  }

  /** Digests of the distinct answers. A case that is deterministic has one. */
  public Set<String> answers() {
    return answers;
  }

  /** The judged times; none if the case failed, since a run that crashed must never look fast. */
  public List<Double> times() {
    return failure.isPresent()
        ? List.of()
        : samples.stream().map(sample -> sample.time(metric)).toList();
  }

  public boolean timesItself() {
    return samples.stream().anyMatch(sample -> !sample.nsPerOp().isEmpty());
  }

  public Optional<Long> bytes() {
    return samples.stream()
        .flatMap(sample -> sample.bytes().stream())
        .max(Comparator.naturalOrder());
  }

  public ByteSize peak() {
    return new ByteSize(samples.stream().mapToLong(Sample::peakKib).max().orElse(0) << 10);
  }

  public Map<String, @Nullable Object> json() {
    return Json.object(
        "name",
        name,
        "failure",
        failure.orElse(null),
        "answers",
        answers,
        "median_ms",
        Figures.json(Stats.median(times())),
        "p95_ms",
        Figures.json(Stats.percentile(times(), 95)),
        "warmup",
        warmup.stream().map(Sample::json).toList(),
        "samples",
        samples.stream().map(Sample::json).toList());
  }

  /** Reads what {@link #json} wrote, and refuses any other field. */
  public static Series of(JsonNode json, PerfPlan.Metric metric, ResultFile file) {
    Series series = new Series(file.exactly(json, FIELDS).path("name").asText(), metric);
    json.path("samples")
        .forEach(sample -> series.samples.add(Sample.of(file.only(sample, Sample.FIELDS))));
    json.path("warmup")
        .forEach(sample -> series.warmup.add(Sample.of(file.only(sample, Sample.FIELDS))));
    json.path("answers").forEach(answer -> series.answers.add(answer.asText()));
    series.failure =
        Optional.of(json.path("failure")).filter(why -> !why.isNull()).map(JsonNode::asText);
    return series;
  }
}

package dev.specsweep.gates.perf.measure;

import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import dev.specsweep.limits.ByteSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The samples of one case on one build, as they gather. None is ever dropped. */
public final class Series {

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

  public PerfJson.Case json() {
    return new PerfJson.Case(
        name,
        failure.orElse(null),
        List.copyOf(answers),
        Figures.json(Stats.median(times())),
        Figures.json(Stats.percentile(times(), 95)),
        warmup.stream().map(Sample::json).toList(),
        samples.stream().map(Sample::json).toList());
  }

  public static Series of(PerfJson.Case json, PerfPlan.Metric metric) {
    Series series = new Series(json.name(), metric);
    json.samples().forEach(sample -> series.samples.add(Sample.of(sample)));
    json.warmup().forEach(sample -> series.warmup.add(Sample.of(sample)));
    series.answers.addAll(json.answers());
    series.failure = Optional.ofNullable(json.failure());
    return series;
  }
}

package dev.specsweep.gates.perf.assess;

import dev.specsweep.gates.Input;
import dev.specsweep.gates.perf.compare.ComparisonJson;
import dev.specsweep.gates.perf.measure.PerfJson;
import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.ResultFile;
import dev.specsweep.gates.perf.measure.Series;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.record.files.Digest;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What an author offers for an optimisation. Whatever was not given is empty, and is never
 * inferred. Times are in milliseconds.
 *
 * @param batches the raw samples of independent runs of the baseline
 * @param batchMedians their medians, where only those were kept
 */
public record Evidence(
    Optional<String> title,
    Optional<String> scope,
    Optional<String> fixtureDigest,
    Optional<String> hypothesis,
    Optional<String> rollback,
    Rules rules,
    Trial baseline,
    Trial candidate,
    List<List<Double>> batches,
    List<Double> batchMedians,
    ProfileFile profile,
    List<Approval> approvals) {

  /** What was declared before measuring: two fractions, and how much more memory is allowed. */
  public record Rules(
      Optional<Double> success, Optional<Double> noise, Optional<ByteSize> memory) {}

  /** One side of the experiment. */
  public record Trial(
      Optional<String> revision,
      Optional<String> protocol,
      List<Double> samples,
      Optional<ByteSize> peak,
      Optional<String> answer) {
    /** One side of a case in the JSON of {@code perf compare}. */
    public static Trial inComparison(Input result, String caseName, String side) {
      ResultFile file = new ResultFile(result);
      ComparisonJson root = file.read(ComparisonJson.SCHEMA, ComparisonJson.class);
      boolean isBase = side.equals("base");
      PerfPlan.Metric metric =
          root.protocol().metric().equals("cpu") ? PerfPlan.Metric.CPU : PerfPlan.Metric.WALL;
      for (ComparisonJson.Case one : root.cases()) {
        PerfJson.Case taken = isBase ? one.base() : one.head();
        if (one.name().equals(caseName) && taken != null) {
          Series series = Series.of(taken, metric);
          if (series.times().size() < 2
              || !series.times().stream().allMatch(time -> time > 0)
              || series.answers().size() != 1) {
            throw file.bad("the case failed, was a smoke run, or has an answer that varies");
          }
          PerfJson.Binary build = isBase ? root.base() : root.head();
          return new Trial(
              Optional.of(Objects.requireNonNullElse(build.revision(), build.name())),
              Optional.of(
                  "specsweep perf compare, interleaved, a fresh process for each sample, "
                      + metric.label()
                      + " time, on "
                      + root.host().system()),
              series.times(),
              Optional.of(series.peak()),
              series.answers().stream().findFirst());
        }
      }
      throw file.bad("its " + side + " has no case \"" + caseName + "\"");
    }
  }

  /** The profile that the hypothesis rests on. */
  public record ProfileFile(
      Optional<Input> file, Optional<String> digest, Optional<String> summary) {
    /** Why it cannot be relied on, if it cannot. */
    Optional<String> flaw() {
      if (file.isEmpty() || digest.isEmpty()) {
        return Optional.of(
            summary.isPresent() && file.isEmpty()
                ? "only a summary is given"
                : "its file or its digest is not given");
      }
      if (!Files.isRegularFile(file.get().path())) {
        return Optional.of("its file is not there");
      }
      return Digest.ofFile(file.get().path())
              .equalsIgnoreCase(digest.get().replaceFirst("^sha256:", ""))
          ? Optional.empty()
          : Optional.of("its file has another digest");
    }
  }

  /** Someone's consent, by their role. One for "memory" lifts the memory ceiling. */
  public record Approval(String subject, String role, boolean given) {}
}

package dev.specsweep.sweep.results;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts how the reference fails. On a first sweep, many such failures point to the set-up. */
final class ReferenceErrors {
  private static final int FEWEST = 5;

  private final SortedMap<String, Integer> counts = new TreeMap<>();
  private int specs;

  void note(Result result) {
    specs++;
    result
        .reference()
        .map(RunResult::transcript)
        .filter(run -> !run.succeeded())
        .ifPresent(
            run -> {
              String error =
                  result.classifier().redactor().cause(result.classifier().anyErrorLine(run, ""));
              counts.merge(
                  error.isEmpty() ? run.ending().toString() : CauseShape.ofError(error),
                  1,
                  Integer::sum);
            });
  }

  Optional<String> warning() {
    int failures = counts.values().stream().mapToInt(Integer::intValue).sum();
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .filter(most -> failures >= Math.max(FEWEST, specs / 10))
        .map(
            most ->
                "The reference fails on "
                    + failures
                    + " of "
                    + specs
                    + " specs, on "
                    + most.getValue()
                    + " of them with: "
                    + Escapes.escape(most.getKey())
                    + "\n  Unless they are meant to fail, check the reference's version and command, or exclude them.");
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Outcome;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Launch;

/**
 * One run of one interpreter. Its transcript has the run's own paths replaced by their names.
 *
 * @param startNanos when it began, by {@code System.nanoTime}
 * @param cached whether this is an earlier sweep's run
 */
public record Run(
    Interpreter by,
    String scenario,
    Launch launch,
    Outcome outcome,
    Transcript transcript,
    long startNanos,
    boolean cached) {
  Run showing(Transcript other) {
    return new Run(by, scenario, launch, outcome, other, startNanos, cached);
  }
}

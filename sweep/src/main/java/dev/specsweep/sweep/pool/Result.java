package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import java.util.List;
import java.util.Optional;

/**
 * A spec's judgement, and the runs that it rests on.
 *
 * @param expected what the subject should have written, where the spec itself says
 */
public record Result(
    String spec,
    Judgement judgement,
    List<Run> runs,
    Optional<Transcript> expected,
    Bounds bounds) {
  /** The last run of a side, which belongs to the scenario that decided the row. */
  public Optional<Run> last(Side side) {
    String scenario = runs.isEmpty() ? "" : runs.get(runs.size() - 1).scenario();
    return runs.stream()
        .filter(run -> run.side() == side && run.scenario().equals(scenario))
        .reduce((a, b) -> b);
  }

  /** What the subject was held against. */
  public Optional<Transcript> wanted() {
    return expected.or(() -> last(Side.REFERENCE).map(Run::transcript));
  }

  public Optional<Transcript> got() {
    return last(Side.SUBJECT).map(Run::transcript);
  }
}

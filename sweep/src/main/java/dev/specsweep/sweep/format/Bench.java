package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;

/** What a scenario works with. */
public interface Bench {
  /** Runs one side under the spec's bounds. The run's own paths come back as placeholders. */
  Transcript run(Side side, Launch launch);

  Classifier classifier();

  /** Says what the subject should have written, where no reference's run shows it. */
  void expect(Transcript wanted);
}

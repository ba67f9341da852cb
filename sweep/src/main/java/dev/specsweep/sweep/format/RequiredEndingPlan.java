package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import java.util.List;

/**
 * The plan of a spec that has a {@code want}: only the subject runs, and only its ending counts.
 */
public record RequiredEndingPlan(RequiredEnding want, Interpreter subject)
    implements Plan, Scenario {
  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    return List.of(this);
  }

  @Override
  public Judgement judge(Sides sides, Classifier classifier) {
    return want.judge(sides.subject(), subject.last().name(), classifier);
  }

  @Override
  public Asks asks() {
    return Asks.SUBJECT;
  }
}

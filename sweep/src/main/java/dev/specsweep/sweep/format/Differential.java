package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import java.util.List;

/** The default format: the reference runs first, and the subject must do as it did. */
public record Differential(Interpreter subject, Interpreter reference) implements Format {
  private static final List<Scenario> ONLY = List.of(Differential::judge);

  @Override
  public Oracle oracle() {
    return Oracle.REFERENCE;
  }

  @Override
  public List<Interpreter> interpreters() {
    return List.of(reference, subject);
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    return ONLY;
  }

  private static Judgement judge(Answers answers, Classifier classifier) {
    Transcript wanted = answers.reference();
    return classifier
        .byReference(wanted)
        .orElseGet(() -> classifier.judgeSubject(wanted, answers.subject()));
  }
}

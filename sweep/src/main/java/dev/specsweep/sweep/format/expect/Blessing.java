package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.List;

/**
 * The format of {@code bless}: it runs the reference alone, and a MATCH is an answer that can be
 * stored.
 */
public record Blessing(Interpreter reference, Sidecars sidecars) implements Format {
  @Override
  public Oracle oracle() {
    return Oracle.REFERENCE;
  }

  @Override
  public List<Interpreter> interpreters() {
    return List.of(reference);
  }

  @Override
  public boolean isSpec(String path) {
    return !sidecars.isSidecar(path);
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    return List.of(
        (answers, classifier) ->
            classifier
                .byReference(answers.reference())
                .orElseGet(
                    () ->
                        answers.reference().endedEarly()
                            ? classifier.judgement(
                                Verdict.SKIP,
                                Cause.of(new Reason.Reference("aborted"))
                                    .inStep(answers.reference().failedStep()))
                            : Judgement.MATCH));
  }
}

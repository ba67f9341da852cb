package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import java.util.List;
import java.util.stream.IntStream;

/** The default format: the reference runs first, and the subject must do as it did. */
public record Differential(SweepConfig config) implements Format {
  public static final List<Scenario> ONLY =
      List.of(
          new Scenario() {
            @Override
            public Judgement judge(Sides answers, Classifier classifier) {
              return classifier
                  .byReference(answers.reference())
                  .orElseGet(() -> compare(answers, classifier));
            }

            @Override
            public Asks asks() {
              return Asks.REFERENCE_THEN_SUBJECT;
            }
          });

  @Override
  public Oracle oracle() {
    return config.reference().isPresent() && config.suite().want().isEmpty()
        ? Oracle.REFERENCE
        : Oracle.STATED_OUTPUT;
  }

  @Override
  public List<Interpreter> interpreters() {
    return config.interpreters();
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    return ONLY;
  }

  /** A name that looks random is not, if the reference gives it twice. */
  private static Judgement compare(Sides answers, Classifier classifier) {
    Judgement row = classifier.judgeSubject(answers.reference(), answers.subject());
    List<String> names =
        row.isMatch() ? classifier.rules().tempNames(answers.reference()) : List.of();
    List<String> ours = names.isEmpty() ? names : classifier.rules().tempNames(answers.subject());
    if (names.equals(ours)) {
      return row;
    }
    List<String> again = classifier.rules().tempNames(answers.referenceAgain());
    return IntStream.range(0, Math.min(names.size(), again.size()))
            .filter(i -> names.get(i).equals(again.get(i)))
            .allMatch(i -> i < ours.size() && names.get(i).equals(ours.get(i)))
        ? row
        : classifier.withoutTraces().judgeSubject(answers.reference(), answers.subject());
  }
}

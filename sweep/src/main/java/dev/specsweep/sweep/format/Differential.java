package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.sweep.config.SweepConfig;
import java.util.List;

/** The default format: the reference runs first, and the subject must do as it did. */
final class Differential implements Format {
  private static final List<Scenario> ONLY = List.of(new Scenario("", Differential::judge));

  Differential(SweepConfig config) {
    if (!config.interpreters().containsKey(Side.REFERENCE)) {
      throw config.file().root().table("reference").missing("command", "[\"bash\", \"{spec}\"]");
    }
  }

  @Override
  public List<Scenario> scenarios(String spec, SuiteFiles files) {
    return ONLY;
  }

  @Override
  public boolean trustsReference() {
    return true;
  }

  private static Judgement judge(Bench bench) {
    Classifier classifier = bench.classifier();
    Transcript reference = bench.run(Side.REFERENCE, Launch.AS_CONFIGURED);
    return classifier
        .byReference(reference)
        .orElseGet(
            () ->
                classifier.judgeSubject(reference, bench.run(Side.SUBJECT, Launch.AS_CONFIGURED)));
  }
}

package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Ending;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.Sides;

/**
 * A program from outside test262. It counts only if the reference gets to its end, and since it may
 * print where a test would assert, it must also print what the reference does.
 */
record JsGuest(JsScenario test, Interpreter reference, Interpreter subject) implements Scenario {
  @Override
  public Judgement judge(Sides answers, Classifier classifier) {
    Judgement row =
        classifier
            .byReference(answers.reference())
            .orElseGet(() -> test.judge(answers, classifier));
    return row.isMatch()
        ? classifier.judgeSubject(
            printed(reference, answers.reference()), printed(subject, answers.subject()))
        : row;
  }

  private Transcript printed(Interpreter by, Transcript run) {
    return new Transcript(new Ending.Exited(0), visible(by, run).stdout(), "");
  }

  @Override
  public String name() {
    return test.name();
  }

  @Override
  public Launch launch(Interpreter by) {
    return test.launch(by);
  }

  @Override
  public Transcript visible(Interpreter by, Transcript run) {
    Transcript shown = test.visible(by, run);
    // A host that catches an error exits 0, where an engine would not.
    return run.succeeded() && !shown.stderr().equals(run.stderr())
        ? new Transcript(new Ending.Exited(1), shown.stdout(), shown.stderr())
        : shown;
  }
}

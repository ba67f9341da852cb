package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.Sides;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.Optional;

/** A test262 file in one mode. The reference runs only where the subject failed. */
record JsScenario(JsCase test, JsHost subjectHost, Optional<JsHost> referenceHost, SuiteFiles files)
    implements Scenario {
  @Override
  public String name() {
    return Spelling.of(test.mode());
  }

  private JsHost host(Interpreter of) {
    return of.isReference() ? referenceHost.orElseThrow() : subjectHost;
  }

  @Override
  public Asks asks() {
    return subjectHost.cannotRun(test).isEmpty() ? Asks.SUBJECT : Asks.UNKNOWN;
  }

  @Override
  public Launch launch(Interpreter by) {
    return host(by).launch(test, files);
  }

  @Override
  public Transcript visible(Interpreter by, Transcript run) {
    return new JsEvents(test, host(by), run, files).visible();
  }

  @Override
  public Judgement judge(Sides answers, Classifier classifier) {
    Optional<String> lacking = subjectHost.cannotRun(test);
    if (lacking.isPresent()) {
      return classifier.judgement(Verdict.SKIP, new Reason.Lacks(lacking.get()));
    }
    return classifier.bySubject(
        answers.subject(),
        () -> referenceCanRun() ? answers.reference() : Transcript.SILENCE,
        () -> byFrontMatter(answers, classifier));
  }

  boolean referenceCanRun() {
    return referenceHost.isPresent() && referenceHost.get().cannotRun(test).isEmpty();
  }

  private Judgement byFrontMatter(Sides answers, Classifier classifier) {
    JsResult result = JsResult.of(test, subjectHost, answers.subject(), files, classifier);
    if (result instanceof JsResult.Failed failed) {
      return excuse(answers, classifier)
          .orElseGet(
              () ->
                  classifier.differs(
                      new Reason.Failed(failed.why()), Where.of(Where.Aspect.FAILS)));
    }
    return result instanceof JsResult.HostLacks lack
        ? classifier.judgement(Verdict.SKIP, new Reason.Lacks(lack.what()))
        : classifier.unlessSignalled(Judgement.MATCH, answers.subject(), 0);
  }

  /**
   * The row, if there is a reference and it does no better. One whose host cannot try excuses
   * nothing.
   */
  private Optional<Judgement> excuse(Sides answers, Classifier classifier) {
    if (!referenceCanRun()) {
      return Optional.empty();
    }
    return classifier
        .byReference(answers.reference())
        .or(
            () ->
                JsResult.of(
                            test,
                            referenceHost.orElseThrow(),
                            answers.reference(),
                            files,
                            classifier)
                        instanceof JsResult.Failed
                    ? Optional.of(
                        classifier.judgement(Verdict.SKIP, new Reason.Reference("fails too")))
                    : Optional.empty());
  }
}

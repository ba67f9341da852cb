package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.where.Where;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * What a spec must do, where its output does not count.
 *
 * @param step the one that must reject it; empty for the last
 */
public record RequiredEnding(Kind kind, String step) {
  /** The three demands. */
  public enum Kind {
    PASS,
    REJECT,
    EITHER
  }

  /**
   * Reads a config's value.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static RequiredEnding parse(String text) {
    if (!text.matches("pass|either|reject(:" + Cause.STEP_NAME + ")?")) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a choice; use one of pass, reject, reject:STEP, either");
    }
    String[] parts = text.split(":", 2);
    return new RequiredEnding(
        Kind.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts.length == 2 ? parts[1] : "");
  }

  /** Judges a run of an interpreter whose last step has a name. */
  public Judgement judge(Transcript run, String lastStep, Classifier classifier) {
    return judge(
        run,
        lastStep,
        classifier.withRules(classifier.rules().withoutDefaultStderr()),
        Transcript.SILENCE,
        () -> Judgement.MATCH);
  }

  /**
   * The same, where a spec states more.
   *
   * @param answer judges a run that ended as wanted
   */
  Judgement judge(
      Transcript run,
      String lastStep,
      Classifier classifier,
      Transcript wanted,
      Supplier<Judgement> answer) {
    String early = kind == Kind.EITHER ? run.failedStep() : step.equals(lastStep) ? "" : step;
    Judgement row =
        classifier.bySubject(
            run,
            () -> wanted,
            early,
            () ->
                switch (kind) {
                  case EITHER -> answer.get();
                  case PASS ->
                      run.succeeded()
                          ? answer.get()
                          : classifier.differs(
                              new Reason.Status(
                                  run.ending().status().shellCode(),
                                  0,
                                  classifier.anyErrorLine(run, "")),
                              Where.of(Where.Aspect.EXIT));
                  case REJECT ->
                      !run.succeeded() && run.failedStep().equals(early)
                          ? answer.get()
                          : classifier.accepted(early, "it must be rejected");
                });
    return classifier.unlessSignalled(row, run, wanted.ending().status().shellCode());
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + (step.isEmpty() ? "" : ":" + step);
  }
}

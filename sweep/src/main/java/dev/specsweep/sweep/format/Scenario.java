package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cases.CaseTable;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Invocation;
import dev.specsweep.sweep.config.Interpreter;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One way to run a spec and judge it. */
public interface Scenario {
  /** What is known beforehand of the answers that {@link #judge} asks for first. */
  enum Asks {
    UNKNOWN,
    SUBJECT,
    /** The subject's follows, if the reference ended well. */
    REFERENCE_THEN_SUBJECT
  }

  /** Runs the subject, and can tell only how it ended. */
  Scenario UNCOMPARED =
      new Scenario() {
        @Override
        public Judgement judge(Sides answers, Classifier classifier) {
          Judgement none =
              classifier.judgement(Verdict.SKIP, new Reason.Stated("no reference to compare with"));
          return classifier.bySubject(
              answers.subject(),
              () -> Transcript.SILENCE,
              () -> classifier.unlessSignalled(none, answers.subject(), 0));
        }

        @Override
        public Asks asks() {
          return Asks.SUBJECT;
        }
      };

  Judgement judge(Sides answers, Classifier classifier);

  /** The same, with the rows of the cases that the run reported. */
  default CaseTable.Rows judgeAll(Sides answers, Classifier classifier) {
    return new CaseTable.Rows(judge(answers, classifier));
  }

  default Asks asks() {
    return Asks.UNKNOWN;
  }

  /** The last case that a run finished, where runs report cases. */
  default Optional<String> lastCase(Transcript run, Classifier classifier) {
    return Optional.empty();
  }

  /** What the cause calls it; empty where a spec has only one. */
  default String name() {
    return "";
  }

  default Launch launch(Interpreter by) {
    return Launch.AS_CONFIGURED;
  }

  /** What the subject should have written in place of this, where the spec itself says. */
  default Optional<Transcript> expected(Transcript got, CompareRules rules) {
    return Optional.empty();
  }

  /** Whether the spec says all that a stream must hold. */
  default boolean statesAllOf(Channel channel) {
    return false;
  }

  /** Which of several answers a run gave. */
  default Optional<String> alternativeMet(Transcript got, CompareRules rules) {
    return Optional.empty();
  }

  /** A run as people should see it, less what the format's own host printed. */
  default Transcript visible(Interpreter by, Transcript run) {
    return run;
  }

  /** The lines of the spec that state what this run got wrong, each with its place. */
  default List<String> unmet(Transcript got, Classifier classifier) {
    return List.of();
  }

  /** This scenario, with its commands changed, and judged in another way. */
  default Scenario with(UnaryOperator<List<Invocation>> steps, Scenario judge) {
    Scenario own = this;
    return new Scenario() {
      @Override
      public Judgement judge(Sides answers, Classifier classifier) {
        return judge.judge(answers, classifier);
      }

      @Override
      public String name() {
        return own.name();
      }

      @Override
      public Launch launch(Interpreter by) {
        Launch plain = own.launch(by);
        return new Launch(plain.files(), plain.arguments(), Optional.empty(), steps);
      }

      @Override
      public Transcript visible(Interpreter by, Transcript run) {
        return own.visible(by, run);
      }
    };
  }

  /** A scenario that runs nothing. */
  static Scenario skipped(String reason) {
    return (answers, classifier) -> classifier.judgement(Verdict.SKIP, new Reason.Stated(reason));
  }
}

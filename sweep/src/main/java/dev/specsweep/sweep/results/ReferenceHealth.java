package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Digest;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import dev.specsweep.sweep.format.Format;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Notices a sweep that proves nothing: two sides that both fail to load their harness agree
 * perfectly.
 */
public final class ReferenceHealth {
  /** So many equal failures, and no other ending, are no accident. */
  public static final int SEVERAL = 3;

  private final Runnable onProof;
  private State state;
  private @Nullable SpecId exampleSpec;

  /**
   * What some specs showed of the reference.
   *
   * @param works whether it succeeded, or failed in more than one way
   * @param failure a digest of its one way of failing
   * @param example how it ended on one spec, to go below a message
   */
  public record State(boolean works, int failures, String failure, String example) {

    /** What these specs and others show together. */
    public State plus(State other) {
      boolean differ = failures > 0 && other.failures > 0 && !failure.equals(other.failure);
      return new State(
          works || other.works || differ,
          failures + other.failures,
          failures > 0 ? failure : other.failure,
          example.isEmpty() ? other.example : example);
    }

    /** Refuses a sweep of a whole suite that would make a false record. */
    public void requireSomethingCompared(Collection<Judgement> rows) {
      String remedy =
          example.isEmpty()
              ? "; check what the config selects and skips"
              : "; check the reference's command and version, and the [compare] patterns\n"
                  + example;
      if (!works && failures >= SEVERAL) {
        throw new Fault(
            "nothing was compared: the reference failed on each of "
                + failures
                + " specs with the same output"
                + remedy);
      }
      if (rows.stream().noneMatch(Judgement::compared)) {
        throw new Fault(
            "nothing was compared: every spec was skipped, or its reference stopped" + remedy);
      }
    }
  }

  public ReferenceHealth(Format format) {
    this(format, false, () -> {});
  }

  ReferenceHealth(Format format, boolean provenBefore, Runnable onProof) {
    this.onProof = onProof;
    this.state = new State(format.oracle() != Format.Oracle.REFERENCE || provenBefore, 0, "", "");
  }

  public State state() {
    return state;
  }

  public void note(Result result) {
    Transcript reference = result.reference().map(Run::transcript).orElse(null);
    if (reference == null) {
      return;
    }
    if (exampleSpec == null || result.spec().compareTo(exampleSpec) < 0) {
      exampleSpec = result.spec();
      String example =
          "On "
              + exampleSpec
              + " ("
              + result.judgement()
              + ") the reference ended with: "
              + reference.ending()
              + Excerpt.first(reference);
      state = new State(state.works, state.failures, state.failure, example);
    }
    if (!state.works && !(reference.ending() instanceof Ending.Exceeded)) {
      // An interpreter that cannot load a file says which, and that makes no difference.
      Transcript anonymous =
          reference.map(
              text ->
                  text.replace(Placeholders.SUITE + "/" + result.spec().file(), Placeholders.SPEC));
      state =
          state.plus(
              new State(
                  reference.succeeded(), 1, new Digest().add(anonymous.toString()).hex(), ""));
      if (state.works) {
        onProof.run();
      }
    }
  }
}

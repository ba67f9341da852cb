package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.classifier.text.RefusedWrite;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Notices a sweep that proves nothing: two sides that both fail to load their harness agree
 * perfectly.
 */
public final class ReferenceHealth {
  /** So many equal failures, and no other ending, are no accident. */
  public static final int SEVERAL = 3;

  private final Consumer<State> onProof;
  private State state;
  private boolean compared;
  private boolean ran;
  private @Nullable SpecId exampleSpec;

  /**
   * What some specs showed of the reference.
   *
   * @param works whether it succeeded, or failed in more than one way
   * @param failure a digest of its one way of failing
   * @param example how it ended on one spec, to go below a message
   * @param succeeded whether any of its runs did
   */
  public record State(
      boolean works, int failures, String failure, String example, boolean succeeded) {
    /** What these specs and others show together. */
    public State plus(State other) {
      boolean differ = failures > 0 && other.failures > 0 && !failure.equals(other.failure);
      return new State(
          works || other.works || differ,
          failures + other.failures,
          failures > 0 ? failure : other.failure,
          example.isEmpty() ? other.example : example,
          succeeded || other.succeeded);
    }

    public Optional<String> warning() {
      return succeeded || failures == 0
          ? Optional.empty()
          : Optional.of(
              "No run of the reference succeeded. Unless these specs are meant to fail, a MATCH shows only that both sides are broken alike.\n  "
                  + example.replace("\n", "\n  "));
    }

    /** Refuses a sweep that would make a false record. */
    public void requireSomethingCompared(boolean compared) {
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
      if (!compared) {
        throw new Fault(
            "nothing was compared: every spec was skipped, or its reference stopped" + remedy);
      }
    }
  }

  public ReferenceHealth(Format format) {
    this(format, false, false, proven -> {});
  }

  ReferenceHealth(
      Format format, boolean workedBefore, boolean succeededBefore, Consumer<State> onProof) {
    boolean beside = format.oracle() != Format.Oracle.REFERENCE;
    this.onProof = onProof;
    this.state = new State(beside || workedBefore, 0, "", "", beside || succeededBefore);
  }

  public State state() {
    return state;
  }

  /** Notes a row whose runs are not at hand. */
  public void note(Judgement earlier) {
    compared |= earlier.compared();
  }

  public void note(Result result) {
    compared |= result.compared();
    ran |= result.job().settings().skip().isEmpty();
    Transcript reference = result.reference().map(RunResult::transcript).orElse(null);
    if (reference == null) {
      return;
    }
    if (exampleSpec == null || result.spec().compareTo(exampleSpec) < 0) {
      exampleSpec = result.spec();
      Redactor redactor = result.job().testbed().classifier().redactor();
      String example =
          "On "
              + exampleSpec
              + " ("
              + result.judgement()
              + ") the reference ended with: "
              + reference.ending()
              + redactor.output(Excerpt.first(reference.map(redactor::hideKnown)))
              + (result.mayHaveBeenRefused() ? "\n" + RefusedWrite.REMEDY : "");
      state = new State(state.works, state.failures, state.failure, example, state.succeeded);
    }
    if (!state.succeeded && !(reference.ending() instanceof Ending.Exceeded)) {
      // An interpreter that cannot load a file says which, and that makes no difference.
      Transcript anonymous =
          reference.map(
              text ->
                  text.replace(Placeholders.SUITE + "/" + result.spec().file(), Placeholders.SPEC));
      State before = state;
      state =
          state.plus(
              new State(
                  reference.succeeded(),
                  1,
                  new Digest().add(anonymous.toString()).hex(),
                  "",
                  reference.succeeded()));
      if (state.works != before.works || state.succeeded) {
        onProof.accept(state);
      }
    }
  }

  /** Refuses the specs so far, if they prove nothing. */
  public void requireSomethingCompared() {
    state.requireSomethingCompared(compared);
  }

  private boolean isInDoubt() {
    return !compared || (!state.works && state.failures > 0);
  }

  /**
   * The same for a selection. Its specs may be meant to fail, so while there is doubt, others from
   * across the suite are tried. Their rows are dropped.
   */
  public void requireSomethingCompared(Testbed testbed, Engine engine) {
    Selection selection = testbed.selection();
    if (!selection.full() && !ran) {
      return;
    }
    if (isInDoubt()) {
      Set<SpecId> done = new HashSet<>(selection.specs());
      List<SpecId> others =
          new ArrayList<>(selection.all().stream().filter(spec -> !done.contains(spec)).toList());
      Collections.shuffle(others, new Random(1));
      for (int from = 0; from < others.size() && isInDoubt(); from = 2 * from + 1) {
        List<SpecId> some = others.subList(from, Math.min(others.size(), 2 * from + 1));
        engine.run("making sure that the reference works", Job.of(some, testbed), this::note);
      }
    }
    requireSomethingCompared();
  }
}

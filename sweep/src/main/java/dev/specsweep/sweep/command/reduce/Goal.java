package dev.specsweep.sweep.command.reduce;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.WithReference;
import dev.specsweep.sweep.command.reduce.Signature.Detail;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.schedule.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The failure to keep, as repeated runs of the whole spec show it.
 *
 * @param original a run that shows it
 * @param shown how many of the runs did
 * @param steady whether they all had the very same row
 */
record Goal(
    Result original,
    SpecId row,
    Detail detail,
    Signature signature,
    int shown,
    int runs,
    boolean steady) {
  /** Where runs disagree, the first of these that one of them has is kept. */
  private static final List<Verdict> REDUCIBLE =
      List.of(Verdict.CRASH, Verdict.DIFF, Verdict.SLOW, Verdict.STOPPED);

  /** A candidate that fails as often as the spec does is missed about once in e^4 times. */
  private static final int PATIENCE = 4;

  /**
   * Repeats a run, and finds what its candidates must show.
   *
   * @throws Fault if there is nothing to keep, or nothing that could tell a candidate
   */
  static Goal of(Result first, SpecId row, Reduce.Request request, Engine engine) {
    Detail detail = request.anyValues() ? Detail.KIND : Detail.VALUES;
    Goal own = sample(first, row, detail, request.repeat(), engine);
    if (own.original.reference().isPresent()) {
      return own;
    }
    String lack = "without a reference,";
    Optional<Job> compared = WithReference.job(own.original.job(), own.verdict());
    if (compared.isPresent()) {
      Result again = engine.resultsOf(List.of(compared.get())).get(0);
      Optional<Goal> other =
          recurring(repeated(again, row, request.repeat(), engine), row, own.detail)
              .filter(goal -> goal.signature.hasRowOf(own.signature));
      if (other.isPresent()) {
        return other.get();
      }
      lack = "the reference makes another row of it, " + again.unmasked(row) + ", and without it";
    }
    if (!request.tests().isEmpty()) {
      Signature any = Signature.of(own.original, row, Detail.NONE);
      return new Goal(own.original, row, Detail.NONE, any, own.shown, own.runs, own.steady);
    }
    if (own.verdict() == Verdict.CRASH) {
      return own;
    }
    throw new Fault(
        lack
            + " any cut that breaks the spec would look like this "
            + own.verdict()
            + "; say what shows the bug with --keep PATTERN or --test CMD");
  }

  private static Goal sample(Result first, SpecId row, Detail detail, int repeat, Engine engine) {
    List<Result> runs = repeated(first, row, repeat, engine);
    if (failing(runs, row).isEmpty()) {
      throw new Fault(
          row
              + " is "
              + first.unmasked(row)
              + "; reduce takes a spec that the subject fails, so raise --repeat if it fails rarely");
    }
    if (recurring(runs, row, detail).isEmpty()) {
      runs.addAll(engine.resultsOf(Collections.nCopies(PATIENCE * runs.size(), first.job())));
    }
    return recurring(runs, row, detail)
        .orElseThrow(
            () ->
                new Fault(
                    row
                        + " does not fail the same way twice in "
                        + runs.size()
                        + " runs; raise --repeat, or see what varies with `specsweep verify`"));
  }

  /** A run and more like it. One that reaches a bound is slow, and is repeated only once. */
  private static List<Result> repeated(Result first, SpecId row, int repeat, Engine engine) {
    Verdict verdict = first.unmasked(row).verdict();
    int count = verdict.isBound() ? 2 : Math.max(2, repeat);
    List<Result> runs = new ArrayList<>(List.of(first));
    runs.addAll(engine.resultsOf(Collections.nCopies(count - 1, first.job())));
    return runs;
  }

  private static Optional<Result> failing(List<Result> runs, SpecId row) {
    return REDUCIBLE.stream()
        .flatMap(
            verdict ->
                runs.stream()
                    .filter(
                        run ->
                            run.unmasked(row).verdict() == verdict && run.unmasked(row).compared()))
        .findFirst();
  }

  /** Values that are new in each run, as those of unset memory are, cannot be kept. */
  private static Optional<Goal> recurring(List<Result> runs, SpecId row, Detail finest) {
    Result original = failing(runs, row).orElse(runs.get(0));
    boolean steady = runs.stream().map(run -> run.unmasked(row)).distinct().count() == 1;
    return Stream.of(finest, Detail.KIND)
        .map(
            detail -> {
              Signature wanted = Signature.of(original, row, detail);
              long shown =
                  runs.stream()
                      .filter(run -> wanted.admits(Signature.of(run, row, detail)))
                      .count();
              return new Goal(original, row, detail, wanted, (int) shown, runs.size(), steady);
            })
        .filter(goal -> goal.shown > 1)
        .findFirst();
  }

  Judgement judgement() {
    return original.unmasked(row);
  }

  Verdict verdict() {
    return signature.verdict();
  }

  boolean isShownBy(Result result) {
    return signature.admits(Signature.of(result, row, detail));
  }

  /**
   * How often a candidate must show it. Each showing of a SLOW or a STOPPED costs a whole bound,
   * and a caller that gave only one run checks the result itself.
   */
  int showings() {
    return verdict().isBound() || runs == 1 ? 1 : 2;
  }

  /** How many runs in a row a candidate may fail to show it. */
  int misses() {
    return shown == runs ? 0 : PATIENCE * runs / shown;
  }
}

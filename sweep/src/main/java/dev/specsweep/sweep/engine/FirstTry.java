package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Side;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Result;
import java.util.ArrayList;
import java.util.List;

/** The quickest evidence that a config works: one spec that is really compared. */
public final class FirstTry {
  private static final int MOST_TRIES = 8;

  private FirstTry() {}

  /**
   * Tries specs from across the suite until one is compared, with a reference that works.
   *
   * @throws Fault if none is
   */
  public static Result of(Sweep sweep, Selection selection) {
    sweep.pool().prove();
    List<String> runnable =
        selection.specs().stream()
            .filter(spec -> sweep.project().config().settingsOf(spec).skip().isEmpty())
            .toList();
    List<Result> results = new ArrayList<>();
    int tries = Math.min(MOST_TRIES, runnable.size());
    for (int i = 0; i < tries; i++) {
      sweep
          .pool()
          .run(
              List.of(runnable.get(i * runnable.size() / tries)),
              1,
              Observer.ofResults(results::add));
      Result result = results.get(i);
      boolean referenceFailed =
          result.last(Side.REFERENCE).filter(run -> !run.transcript().succeeded()).isPresent();
      if (result.judgement().compared()
          && !(referenceFailed && sweep.project().format().trustsReference())) {
        return result;
      }
    }
    ReferenceHealth health =
        new ReferenceHealth(sweep.project().format().trustsReference(), false, () -> {});
    results.forEach(health::note);
    health.state().requireSomethingCompared(results.stream().map(Result::judgement).toList());
    return results.stream()
        .filter(result -> result.judgement().compared())
        .findFirst()
        .orElseThrow();
  }
}

package dev.specsweep.sweep.command;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The quickest evidence that a config works: one spec that is really compared. */
public final class FirstTry {
  private static final int MOST_TRIES = 8;

  private FirstTry() {}

  /**
   * Tries specs from across the suite until one is compared, with a reference that works.
   *
   * @throws Fault if none is
   */
  public static Result of(Testbed testbed, Engine engine) {
    Format format = testbed.project().format();
    engine.prove(testbed);
    List<Result> results = new ArrayList<>();
    for (Job job : spread(testbed, testbed.selection().specs())) {
      Result result = engine.resultsOf(List.of(job)).get(0);
      results.add(result);
      boolean referenceFailed =
          result.reference().filter(run -> !run.transcript().succeeded()).isPresent();
      if (result.compared() && !(referenceFailed && format.oracle() == Format.Oracle.REFERENCE)) {
        return result;
      }
    }
    ReferenceHealth health = new ReferenceHealth(format);
    results.forEach(health::note);
    health.requireSomethingCompared();
    return results.stream().filter(Result::compared).findFirst().orElseThrow();
  }

  /**
   * Takes specs from each part of the suite in turn. A large suite's jobs take a while to make, so
   * no more are made than it takes to find a few that run.
   */
  private static List<Job> spread(Testbed testbed, List<SpecId> specs) {
    int part = (specs.size() + MOST_TRIES - 1) / MOST_TRIES;
    return IntStream.range(0, part * MOST_TRIES)
        .map(turn -> turn % MOST_TRIES * part + turn / MOST_TRIES)
        .filter(at -> at < specs.size())
        .mapToObj(at -> Job.of(specs.get(at), testbed))
        .filter(job -> job.settings().skip().isEmpty() && job.settings().flaky().isEmpty())
        .limit(MOST_TRIES)
        .toList();
  }
}

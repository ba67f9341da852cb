package dev.specsweep.sweep.command;

import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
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
  public static Result of(Testbed testbed, Selection selection) {
    Format format = testbed.project().format();
    Scheduler scheduler = new Scheduler(testbed, 1);
    scheduler.prove();
    List<Job> runnable =
        Job.of(selection.specs(), testbed).stream()
            .filter(job -> job.settings().skip().isEmpty() && job.settings().flaky().isEmpty())
            .toList();
    List<Result> results = new ArrayList<>();
    int tries = Math.min(MOST_TRIES, runnable.size());
    for (int i = 0; i < tries; i++) {
      scheduler.run(List.of(runnable.get(i * runnable.size() / tries)), results::add);
      Result result = results.get(i);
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
}

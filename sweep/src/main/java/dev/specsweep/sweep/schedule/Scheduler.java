package dev.specsweep.sweep.schedule;

import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bounds;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.Progress;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.testbed.Placement;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Gives each job its result. The results do not depend on the workers or the order.
 *
 * @param stopping whether to give the work up, by throwing {@link Cancelled}
 */
public record Scheduler(
    Testbed testbed, int workers, CachedAnswers cached, BooleanSupplier stopping) {
  /** A scheduler that uses no cache, and stops when the command is interrupted. */
  public Scheduler(Testbed testbed, int workers) {
    this(testbed, workers, CachedAnswers.NONE, testbed.context().interrupt());
  }

  /** Runs jobs, starting them in the given order where it can. With one worker, each runs alone. */
  public void run(List<Job> jobs, Observer observer) {
    Map<Placement, List<Job>> byPlacement = new EnumMap<>(Placement.class);
    for (Job job : jobs) {
      Optional<String> skip = job.settings().skip();
      if (skip.isPresent()) {
        observer.decided(
            Result.withoutRuns(
                job, testbed.classifier().judgement(Verdict.SKIP, new Reason.Stated(skip.get()))));
      } else {
        byPlacement.computeIfAbsent(placement(job), absent -> new ArrayList<>()).add(job);
      }
    }
    byPlacement.forEach((placement, batch) -> new Batch(this, placement, observer).run(batch));
    testbed.interpreters().check();
  }

  private Placement placement(Job job) {
    if (testbed.sandboxes().resolve(job.settings().isolation()) == Isolation.PRIVATE) {
      return Placement.PRIVATE_VIEW;
    }
    return job.files().isEmpty() ? Placement.SHARED_TREE : Placement.OWN_COPY;
  }

  /** Runs jobs, and shows their progress. */
  public void runShowing(String title, List<Job> jobs, Observer observer) {
    try (Progress.Display display =
        testbed.context().progress().begin(title, jobs.size(), List.of())) {
      run(jobs, observer.shownOn(display));
    }
  }

  /** Proves the interpreters, and runs one spec. */
  public Result runOne(SpecId spec) {
    prove();
    List<Result> results = new ArrayList<>();
    runShowing("", List.of(Job.of(spec, testbed)), results::add);
    return results.get(0);
  }

  /** Lets the format make sure that the interpreters can be judged. */
  public void prove() {
    Optional<Plan> proof = testbed.project().format().proof();
    if (proof.isPresent()) {
      // However tight the config's bounds are, they are for specs, and must not fail the proof.
      SpecSettings settings =
          new SpecSettings(
              Bounds.DEFAULT, testbed.config().sandbox().isolation(), Optional.empty(), true);
      new Scheduler(testbed, 1)
          .run(
              List.of(new Job(new SpecId("proof"), proof.get(), settings, Map.of())), result -> {});
    }
  }
}

package dev.specsweep.sweep.schedule;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bounds;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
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
    runTogether(List.of(new Lane(this, jobs, observer)));
  }

  /**
   * Runs the jobs of several subjects, whose testbeds were opened together. Those of one spec take
   * their turns on one worker, so that the reference runs once for all.
   */
  public static void runTogether(List<Lane> lanes) {
    Map<Placement, Map<Object, List<Batch.Pending>>> byPlacement = new EnumMap<>(Placement.class);
    for (Lane lane : lanes) {
      for (Job job : lane.jobs()) {
        Optional<String> skip = job.settings().skip();
        if (skip.isPresent()) {
          lane.observer()
              .decided(
                  Result.withoutRuns(
                      job,
                      lane.scheduler()
                          .testbed
                          .classifier()
                          .judgement(Verdict.SKIP, new Reason.Stated(skip.get()))));
        } else {
          // The candidates of `reduce` are jobs of one spec too, and must run side by side.
          byPlacement
              .computeIfAbsent(lane.scheduler().placement(job), absent -> new LinkedHashMap<>())
              .computeIfAbsent(
                  lanes.size() == 1 ? new Object() : job.id(),
                  absent -> new ArrayList<>(lanes.size()))
              .add(new Batch.Pending(lane, job, List.of()));
        }
      }
    }
    byPlacement.forEach(
        (placement, specs) -> new Batch(lanes.get(0).scheduler(), placement).run(specs.values()));
    lanes.forEach(lane -> lane.scheduler().testbed.interpreters().check());
  }

  /** The same, with their progress shown. */
  public static void runTogether(String title, List<Lane> lanes, Collection<Judgement> doneBefore) {
    int total = doneBefore.size() + lanes.stream().mapToInt(lane -> lane.jobs().size()).sum();
    Duration usual =
        lanes.stream()
            .flatMap(
                lane ->
                    lane.jobs().stream()
                        .map(job -> lane.observer().usualTime(job.id()).orElse(Duration.ZERO)))
            .reduce(Duration.ZERO, Duration::plus);
    try (Progress.Display display =
        lanes
            .get(0)
            .scheduler()
            .testbed
            .context()
            .progress()
            .begin(title, total, doneBefore, usual)) {
      runTogether(
          lanes.stream()
              .map(
                  lane ->
                      new Lane(
                          lane.scheduler(),
                          lane.jobs(),
                          lane.observer()
                              .shownOn(display, lane.scheduler().testbed.project().name())))
              .toList());
    }
  }

  private Placement placement(Job job) {
    if (testbed.sandboxes().resolve(job.settings().isolation()) == Isolation.PRIVATE) {
      return Placement.PRIVATE_VIEW;
    }
    return job.files().isEmpty() ? Placement.SHARED_TREE : Placement.OWN_COPY;
  }

  /** Runs jobs, and shows their progress. */
  public void runShowing(String title, List<Job> jobs, Observer observer) {
    runTogether(title, List.of(new Lane(this, jobs, observer)), List.of());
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

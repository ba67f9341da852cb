package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.schedule.Observer;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Repeats the specs whose rows moved. The log has these runs as discarded, since no row rests on
 * them.
 */
final class SecondLook implements Observer {
  private final SortedMap<SpecId, List<SpecId>> byJob;
  private final ResourceUse spending;
  private final Map<SpecId, Judgement> again = new HashMap<>();

  SecondLook(List<SpecId> moved, Selection selection, ResourceUse spending) {
    this.byJob =
        moved.stream()
            .collect(Collectors.groupingBy(selection::jobOf, TreeMap::new, Collectors.toList()));
    this.spending = spending;
  }

  Map<SpecId, Judgement> run(Scheduler like) {
    if (!byJob.isEmpty()) {
      // Should the reference have moved them, `run` must not find its old answers in the cache.
      new Scheduler(
              like.testbed(),
              1,
              CachedAnswers.open(like.testbed(), Optional::empty),
              like.stopping())
          .runShowing(
              "repeating what moved", Job.of(List.copyOf(byJob.keySet()), like.testbed()), this);
    }
    return again;
  }

  @Override
  public void attempted(int worker, Attempt attempt, boolean discarded) {
    spending.note(worker, attempt, true);
  }

  @Override
  public void decided(Result result) {
    byJob.getOrDefault(result.spec(), List.of()).forEach(row -> again.put(row, result.rowOf(row)));
  }
}

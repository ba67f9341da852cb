package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.exec.RunSeries;
import java.util.List;

/**
 * Picks the specs of one worker's series. These grow while the runs are quick, and shrink when one
 * is cut short.
 */
final class SeriesPicker {
  private static final int LONGEST = 16;

  private final Scheduler scheduler;
  private final SpecQueue queue;
  private final int worker;
  private int length = 1;

  SeriesPicker(Scheduler scheduler, SpecQueue queue, int worker) {
    this.scheduler = scheduler;
    this.queue = queue;
    this.worker = worker;
  }

  /**
   * Runs a series, and gives the specs that it got to. There are none if the next spec cannot be in
   * one.
   */
  List<List<Batch.Pending>> run(RunSeries series) {
    int fairShare = 1 + queue.size() / (2 * scheduler.workers());
    List<List<Batch.Pending>> specs =
        queue.pollWhile(
            Math.min(length, fairShare), spec -> mayJoin(spec) && series.admit(spec.get(0).job()));
    if (specs.isEmpty()) {
      return specs;
    }
    int begun = series.begin();
    queue.putBack(specs.subList(begun, specs.size()));
    length = begun == specs.size() ? Math.min(2 * length, LONGEST) : Math.max(begun, length / 2);
    Batch.Pending last = specs.get(begun - 1).get(0);
    last.lane().observer().started(worker, last.job());
    series.finish();
    return specs.subList(0, begun);
  }

  /** A spec of a series is judged after the runs of those that follow it. */
  @SuppressWarnings("ReferenceEquality") // A series has one lane's testbed and cache.
  private boolean mayJoin(List<Batch.Pending> spec) {
    Batch.Pending only = spec.get(0);
    return spec.size() == 1
        && only.lane().scheduler() == scheduler
        && only.doubts().isEmpty()
        && only.lane().observer().canWait();
  }
}

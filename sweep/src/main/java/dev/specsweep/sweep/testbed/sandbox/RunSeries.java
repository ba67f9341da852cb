package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Runner;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * Makes the runs of several jobs one after the other, before any is asked for. Quick runs then
 * share one round trip to the helper. A series grows while the runs are quick, and shrinks when one
 * is not.
 */
final class RunSeries {
  private static final int LONGEST = 16;

  private final Sandbox sandbox;
  private final IdentityHashMap<Request, CapturedRun> made = new IdentityHashMap<>();
  private int length = 1;

  RunSeries(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** The number of jobs that the next series should have. */
  int length() {
    return length;
  }

  /** Runs as many of the jobs as fit one series. */
  void run(List<List<Request>> jobs, IntConsumer taken) {
    forget();
    List<Request> requests = new ArrayList<>();
    List<Runner.Command> commands = new ArrayList<>();
    int[] jobOf = new int[jobs.stream().mapToInt(List::size).sum()];
    for (int job = 0; job < jobs.size() && fits(jobs.get(job), jobs.get(0)); job++) {
      for (Request request : jobs.get(job)) {
        jobOf[requests.size()] = job;
        requests.add(request);
        commands.add(CapturedRun.command(request, 0, sandbox));
      }
    }
    int begun = 0;
    if (!commands.isEmpty()) {
      requests.get(0).staged().forEach(sandbox.runner::stage);
      begun =
          sandbox.runner.begin(commands, requests.get(0).bounds(), sandbox.stopping::getAsBoolean);
    }
    int reached = begun == 0 ? 1 : jobOf[begun - 1] + 1;
    length =
        begun > 0 && reached == jobs.size()
            ? Math.min(2 * length, LONGEST)
            : Math.max(reached, length / 2);
    taken.accept(reached);
    collect(requests.subList(0, begun));
  }

  /**
   * Alone in a tree, each write is undone after its run. On the host, a run can change staged
   * files.
   */
  private boolean fits(List<Request> job, List<Request> firstJob) {
    for (Request request : job) {
      Request first = firstJob.get(0);
      if (request.steps().size() > 1
          || !request.bounds().equals(first.bounds())
          || !request.staged().equals(first.staged())
          || !request.files().keySet().equals(first.files().keySet())
          || !(request.staged().isEmpty() || sandbox.places().isPrivate())) {
        return false;
      }
    }
    return !job.isEmpty() && sandbox.alone.isEmpty();
  }

  /** Sees the last run to its end. A job whose run is lost asks for it again. */
  private void collect(List<Request> requests) {
    try {
      requests.forEach(request -> made.put(request, CapturedRun.of(request, sandbox)));
    } catch (Fault | Cancelled e) {
      sandbox.runner.close();
    }
  }

  Optional<CapturedRun> take(Request request) {
    return Optional.ofNullable(made.remove(request));
  }

  /** Drops the runs that no job asked for. */
  void forget() {
    made.values().forEach(CapturedRun::close);
    made.clear();
  }
}

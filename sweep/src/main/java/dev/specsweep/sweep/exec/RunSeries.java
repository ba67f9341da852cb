package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Runner;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The runs that some jobs are sure to need, made one after the other before any is judged. Quick
 * runs then share one round trip to the helper.
 */
public final class RunSeries implements AutoCloseable {
  private record Entry(Job job, ReadyPlan.Start start, int number) {}

  private final Worker worker;
  private final CachedAnswers cached;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Runner.Turn> turns = new ArrayList<>();
  private final List<Headstart> headstarts = new ArrayList<>();
  private int begun;

  public RunSeries(Worker worker, CachedAnswers cached) {
    this.worker = worker;
    this.cached = cached;
  }

  /**
   * Admits jobs, begins and finishes in a tree that nothing has written to. If something does
   * meanwhile, it spoils them all.
   */
  public <T> T inACleanTree(Supplier<T> steps) {
    Optional<SharedTree> shared = worker.withOthers();
    if (shared.isEmpty()) {
      return steps.get();
    }
    return shared
        .get()
        .within(
            () -> {
              T result = steps.get();
              if (!entries.isEmpty() && shared.get().isWritten()) {
                headstarts.forEach(each -> each.overlapped = true);
              }
              return result;
            });
  }

  /** Adds a job, if it is known what it will run, and that fits the jobs before it. */
  public boolean admit(Job job) {
    if (worker.sandbox().guard().isEmpty()) {
      return admitReady(job);
    }
    // Alone in a tree, each write is undone after its run. Only this format reads no file of a tree
    // that others may be writing to.
    return !worker.soleUser()
        && job.plan() instanceof Differential
        && admitReady(job.readyFor(worker.testbed(), worker.sandbox().places()));
  }

  private boolean admitReady(Job job) {
    if (!(job.plan() instanceof ReadyPlan plan)
        || !job.files().isEmpty()
        || plan.starts().isEmpty()
        || !isKnown(job, plan)) {
      return false;
    }
    Entry first = entries.isEmpty() ? new Entry(job, plan.starts().get(0), 0) : entries.get(0);
    Map<String, byte[]> staged = first.job.staged(first.start.launch());
    if (!staged.isEmpty() && worker.sandbox().guard().isPresent()) {
      return false; // A run could change them.
    }
    for (ReadyPlan.Start start : plan.starts()) {
      if (start.steps().size() != 1 || !job.staged(start.launch()).equals(staged)) {
        return false;
      }
    }
    if (!job.settings().bounds().equals(first.job.settings().bounds())) {
      return false;
    }
    for (Scenario scenario : plan.scenarios()) {
      if (scenario.asks() == Scenario.Asks.REFERENCE_THEN_SUBJECT) {
        add(
            job,
            ReadyPlan.start(job, scenario, worker.testbed().config().requireReference(), worker));
      }
      add(job, ReadyPlan.start(job, scenario, worker.testbed().config().subject(), worker));
    }
    headstarts.add(new Headstart(worker));
    return true;
  }

  /**
   * Format 1 stops at the first scenario that fails, and a pattern can find that a reference did
   * not end well.
   */
  private boolean isKnown(Job job, ReadyPlan plan) {
    CompareRules rules = worker.testbed().classifier().rules();
    for (Scenario scenario : plan.scenarios()) {
      boolean known =
          switch (scenario.asks()) {
            case UNKNOWN -> false;
            case SUBJECT -> true;
            case REFERENCE_THEN_SUBJECT ->
                !cached.mayHold(job)
                    && rules.finished().isEmpty()
                    && rules.aborted().isEmpty()
                    && rules.empty().isEmpty();
          };
      if (!known) {
        return false;
      }
    }
    return plan.scenarios().size() == 1 || worker.testbed().project().version() != RecordVersion.V1;
  }

  private void add(Job job, ReadyPlan.Start start) {
    entries.add(new Entry(job, start, headstarts.size()));
    turns.add(new Runner.Turn(start.steps().get(0), start.by().isReference()));
  }

  /**
   * Starts the runs, and says how many jobs they got to, at least one. {@link #finish} must follow
   * at once.
   */
  public int begin() {
    Runner runner = worker.sandbox().runner();
    Entry first = entries.get(0);
    first.job.staged(first.start.launch()).forEach(runner::stage);
    begun = runner.begin(turns, first.job.settings().bounds(), worker.stopping()::getAsBoolean);
    return begun == 0 ? 1 : entries.get(begun - 1).number + 1;
  }

  /** Collects the runs, and sees the last to its end. */
  public void finish() {
    try {
      for (Entry entry : entries.subList(0, begun)) {
        headstarts
            .get(entry.number)
            .add(Execution.of(worker, entry.job, entry.start.by(), entry.start.scenario()));
      }
    } catch (Fault e) {
      // The job meets it again in its attempt, which knows what else may explain it.
      worker.sandbox().runner().close();
    } catch (Cancelled e) {
      if (worker.stopping().getAsBoolean()) {
        throw e;
      }
    }
  }

  public Headstart headstartOf(int job) {
    return headstarts.get(job);
  }

  @Override
  public void close() {
    headstarts.forEach(Headstart::close);
  }
}

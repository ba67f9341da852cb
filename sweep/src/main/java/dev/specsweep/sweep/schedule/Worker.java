package dev.specsweep.sweep.schedule;

import dev.specsweep.sweep.cache.CachedRun;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.AttemptRunner;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.ReferenceAnswers;
import dev.specsweep.sweep.testbed.sandbox.Request;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Takes specs from one lane until it is empty, and decides each in its sandbox. */
final class Worker {
  private final int number;
  private final Dispatcher.Lane lane;
  private final Dispatcher dispatcher;
  private final Engine engine;
  private final MemoryGate gate;
  private final Batcher batcher;
  private volatile Optional<Event.Running> running = Optional.empty();

  /** A spec that has been taken, with its first attempt begun. */
  private record Taken(JobGroup group, ReferenceAnswers answers, AttemptRunner first) {}

  Worker(int number, Dispatcher.Lane lane, Dispatcher dispatcher, Engine engine, MemoryGate gate) {
    this.number = number;
    this.lane = lane;
    this.dispatcher = dispatcher;
    this.engine = engine;
    this.gate = gate;
    this.batcher = new Batcher(lane, engine);
  }

  Optional<Event.Running> running() {
    return running;
  }

  void work() {
    try (Sandbox sandbox =
        engine.sandboxes().open(lane.placement(), number, lane.alone(), dispatcher::isStopping)) {
      while (lane.size() > 0 && gate.enter(dispatcher::isStopping)) {
        try {
          sandbox.inACleanTree(() -> takeSome(sandbox));
        } finally {
          running = Optional.empty();
          gate.leave();
        }
      }
    }
  }

  private void takeSome(Sandbox sandbox) {
    // Those that run alone are the slower, but the likeliest failure may be in a batch.
    boolean isBatch = engine.prompt() ? !lane.forBatches().isEmpty() : lane.groups().isEmpty();
    List<JobGroup> groups = isBatch ? batcher.take() : new ArrayList<>();
    if (!isBatch) {
      lane.groups()
          .drainTo(
              groups,
              Math.min(sandbox.appetite(), 1 + lane.groups().size() / (2 * engine.workers())));
    }
    if (!groups.isEmpty()) {
      List<Job> jobs = groups.stream().map(group -> group.jobs.element()).toList();
      sandbox.visiting(
          name -> jobs.stream().anyMatch(job -> job.spells(name)),
          isBatch ? () -> takeAsBatch(groups, sandbox) : () -> take(groups, sandbox));
    }
  }

  private void takeAsBatch(List<JobGroup> groups, Sandbox sandbox) {
    long mark = engine.sandboxes().shortage().mark();
    begin(groups.get(0).jobs.element());
    for (JobGroup group : batcher.answer(groups, sandbox)) {
      decide(start(group, sandbox), sandbox, () -> engine.sandboxes().shortage().since(mark));
    }
  }

  private static Taken start(JobGroup group, Sandbox sandbox) {
    ReferenceAnswers answers = new ReferenceAnswers(sandbox, group.jobs.size());
    return new Taken(group, answers, new AttemptRunner(group.jobs.element(), sandbox, answers));
  }

  private void take(List<JobGroup> groups, Sandbox sandbox) {
    long mark = engine.sandboxes().shortage().mark();
    List<Taken> taken = new ArrayList<>();
    List<List<Request>> foreseen = new ArrayList<>();
    for (JobGroup group : groups) {
      Taken one = start(group, sandbox);
      taken.add(one);
      foreseen.add(engine.prompt() ? List.of() : one.first.foreseen());
    }
    sandbox.expect(
        foreseen,
        count -> {
          while (taken.size() > count) {
            lane.groups().push(taken.remove(taken.size() - 1).group);
          }
          begin(groups.get(count - 1).jobs.element());
        });
    taken.forEach(one -> decide(one, sandbox, () -> engine.sandboxes().shortage().since(mark)));
  }

  private void begin(Job job) {
    running = Optional.of(new Event.Running(job, System.nanoTime()));
  }

  /**
   * Decides a spec for each subject in turn. If one must be repeated alone, the rest go with it.
   */
  private void decide(Taken taken, Sandbox sandbox, BooleanSupplier crowded) {
    JobGroup group = taken.group;
    try (ReferenceAnswers answers = taken.answers) {
      for (AttemptRunner runs = taken.first; attempt(runs, group, answers, crowded); ) {
        begin(group.jobs.element());
        runs = new AttemptRunner(group.jobs.element(), sandbox, answers);
      }
    }
  }

  /** False once this worker is done with the group. */
  private boolean attempt(
      AttemptRunner runs, JobGroup group, ReferenceAnswers answers, BooleanSupplier crowded) {
    try (runs) {
      Attempt attempt = runs.attempt(number);
      RetryPolicy next = RetryPolicy.after(attempt, group.doubts, !lane.alone(), crowded);
      if (next instanceof RetryPolicy.Repeat repeat) {
        answers.discard();
        group.doubt(attempt, repeat.doubt());
        dispatcher.post(new Event.Discarded(attempt), attempt, () -> {});
        // All of a batch may have to run again, and the other workers can help with that.
        if (attempt.usedABatch()) {
          lane.groups().push(group);
        }
        return !attempt.usedABatch();
      }
      if (next instanceof RetryPolicy.RepeatAlone repeat) {
        group.doubt(attempt, repeat.doubt());
        dispatcher.post(new Event.Discarded(attempt), attempt, () -> {});
        dispatcher.lane(lane.placement(), true).groups().add(group);
        return false;
      }
      // The answers are stored after the event, whose listener may find the cache stale and empty
      // it.
      Map<String, CachedRun> fresh = answers.trust();
      dispatcher.post(
          group.finish(attempt),
          attempt,
          () -> attempt.job().shortCuts().cache().store(attempt.job().id(), fresh));
      return !group.jobs.isEmpty();
    }
  }
}

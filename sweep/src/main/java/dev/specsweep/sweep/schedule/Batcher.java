package dev.specsweep.sweep.schedule;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.sweep.exec.Batch;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Forms one worker's batches. They grow while they end soon, and shrink when one does not. */
final class Batcher {
  private static final int FIRST = 64;
  private static final int LARGEST = 512;
  private static final Duration LONGEST = Duration.ofSeconds(3);

  /** Someone is waiting for each row of a prompt engine. */
  private static final Duration SHORTEST = Duration.ofMillis(300);

  private final Dispatcher.Lane lane;
  private final Engine engine;
  private int most;

  /** So many fit in the shortest batch that is worth a start of the interpreter. */
  private int fewest = 1;

  Batcher(Dispatcher.Lane lane, Engine engine) {
    this.lane = lane;
    this.engine = engine;
    this.most = engine.prompt() ? 4 : FIRST;
  }

  /**
   * Each takes a share of what is left, and of the slow ones that lead it, so that the workers end
   * together.
   */
  List<JobGroup> take() {
    List<JobGroup> groups = new ArrayList<>();
    synchronized (lane.forBatches()) {
      int left = lane.forBatches().size();
      int size =
          Math.min(
              most,
              Math.max(
                  fewest, lane.alone() ? most : (left + engine.workers() - 1) / engine.workers()));
      int stride = engine.prompt() ? 1 : Math.max(1, Math.min(engine.workers(), (left + 1) / size));
      Iterator<JobGroup> each = lane.forBatches().iterator();
      for (int i = 0; each.hasNext() && groups.size() < size; i++) {
        JobGroup next = each.next();
        if (i % stride == 0) {
          groups.add(next);
          each.remove();
        }
      }
    }
    return groups;
  }

  /** Gives those of the groups that now have their answers. The others go back to the lane. */
  List<JobGroup> answer(List<JobGroup> groups, Sandbox sandbox) {
    long start = System.nanoTime();
    Duration cpu = groups.get(0).jobs.element().settings().bounds().cpu();
    List<JobGroup> left = groups;
    try {
      for (String subject :
          groups.stream()
              .flatMap(group -> group.jobs.stream())
              .map(Job::subject)
              .distinct()
              .toList()) {
        left = answer(subject, left, sandbox);
      }
    } catch (Cancelled e) {
      if (!sandbox.isSpoilt()) {
        throw e;
      }
    }
    // Only runs of their own can show which spec writes to the tree, or takes a port.
    if (sandbox.isSpoilt() || sandbox.hasMet()) {
      left.forEach(this::leaveAlone);
      left = List.of();
    }
    long each = 1 + (System.nanoTime() - start) / Math.max(1, left.size());
    long longest = Math.min(cpu.toNanos() / 4, (engine.prompt() ? SHORTEST : LONGEST).toNanos());
    fewest = (int) Math.max(1, Math.min(LARGEST, SHORTEST.toNanos() / each));
    most =
        (int)
            Math.max(
                4,
                Math.min(
                    Math.min(LARGEST, 4L * left.size() + fewest),
                    Math.max(most / 2, longest / each)));
    return left;
  }

  private List<JobGroup> answer(String subject, List<JobGroup> all, Sandbox sandbox) {
    List<JobGroup> groups = all.stream().filter(group -> group.of(subject).isPresent()).toList();
    if (groups.isEmpty()) {
      return all;
    }
    Batch.Answers answers =
        Batch.run(groups.stream().map(group -> group.of(subject).orElseThrow()).toList(), sandbox);
    int answered = answers.answered().size();
    for (int i = 0; i < answered; i++) {
      Job job = answers.answered().get(i);
      groups.get(i).change(old -> old.subject().equals(subject) ? job : old);
    }
    for (int i = groups.size() - 1; i >= answered; i--) {
      if (i < answered + answers.unfit()) {
        leaveAlone(groups.get(i));
      } else {
        lane.forBatches().push(groups.get(i));
      }
    }
    List<JobGroup> left = new ArrayList<>(all);
    left.removeAll(groups.subList(answered, groups.size()));
    return left;
  }

  private void leaveAlone(JobGroup group) {
    group.change(job -> job.using(job.shortCuts().unbatched()));
    lane.groups().add(group);
  }
}

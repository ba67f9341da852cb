package dev.specsweep.limits;

import dev.specsweep.limits.os.UserIds;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The processes of one run: those below the helper, and where it cannot adopt orphans, its {@link
 * Strays}.
 */
final class ProcessTree {
  /** How often it is affordable to look. */
  static final Duration SHORTEST_TICK = Duration.ofMillis(10);

  /**
   * One look at the tree.
   *
   * @param cpu of all but the processes that the helper has reaped
   * @param asleep whether no thread was runnable or waiting for a disk
   * @param activity changes whenever a process has run, come or gone
   * @param processes with their threads
   */
  record Sample(Duration cpu, long memory, boolean asleep, long activity, int processes) {}

  private final Helper helper;
  private final Supplier<ProcessTable> tables;
  private final Optional<Strays> strays;

  /** The processes whose CPU time no process of the run will inherit, as they were last seen. */
  private final Map<Integer, ProcessTable.Entry> unclaimed = new HashMap<>();

  private long departedNanos;

  ProcessTree(Helper helper, boolean byGroup, Optional<UserIds> user) {
    this.helper = helper;
    this.tables = () -> ProcessTable.now(byGroup, user);
    this.strays = byGroup ? Optional.of(new Strays()) : Optional.empty();
  }

  /** Looks at the tree. Memory far below the bound may be measured more cheaply, and too low. */
  Sample sample(Bounds bounds) {
    ProcessTable table = tables.get();
    Optional<ProcessTable.Entry> root = table.read(helper.parentOfRuns());
    if (root.isEmpty()) {
      return new Sample(Duration.ZERO, 0, false, 0, 0);
    }
    Walk walk = new Walk(table, bounds.processes());
    walk.from(root.get().children());
    Set<Integer> orphans =
        strays
            .map(some -> some.find(table, walk.seen, root.get().group(), helper.endedMain()))
            .orElse(Set.of());
    walk.from(orphans);
    strays.ifPresent(some -> some.note(walk.seen));
    countDeparted(table, walk.seen, orphans);
    return new Sample(
        Duration.ofNanos(walk.cpuNanos + departedNanos),
        memory(table, walk.seen, bounds.memory()),
        !walk.busy && !root.get().busy(),
        walk.activity,
        walk.threads);
  }

  private void countDeparted(
      ProcessTable table, Map<Integer, ProcessTable.Entry> seen, Set<Integer> orphans) {
    unclaimed.forEach(
        (pid, last) -> {
          // If its parent has gone too, a helper that adopts orphans may have reaped it.
          if (!seen.containsKey(pid)
              && (strays.isPresent() || seen.containsKey(last.parent()))
              && table
                  .read(pid)
                  .filter(now -> now.started() == last.started() && !now.ended())
                  .isEmpty()) {
            departedNanos += last.cpuNanos() + last.reapedNanos();
          }
        });
    unclaimed.clear();
    seen.forEach(
        (pid, process) -> {
          ProcessTable.Entry parent = seen.get(process.parent());
          if (orphans.contains(pid) || (parent != null && parent.ignoresChildren())) {
            unclaimed.put(pid, process);
          }
        });
  }

  /**
   * Parents are read before their children, so a child reaped in between is never counted twice.
   */
  private static final class Walk {
    final Map<Integer, ProcessTable.Entry> seen = new HashMap<>();
    long cpuNanos;
    long activity;
    int threads;
    boolean busy;
    private final ProcessTable table;
    private final int mostThreads;

    Walk(ProcessTable table, int mostThreads) {
      this.table = table;
      this.mostThreads = mostThreads;
    }

    void from(Collection<Integer> roots) {
      Deque<Integer> visits = new ArrayDeque<>(roots);
      // A tree that is over its bound is stopped, and may be growing faster than it can be read.
      while (!visits.isEmpty() && (mostThreads == 0 || threads <= mostThreads)) {
        int pid = visits.remove();
        ProcessTable.Entry process = table.read(pid).orElse(null);
        if (process == null || seen.putIfAbsent(pid, process) != null) {
          busy = true;
          continue;
        }
        threads += Math.max(1, process.threads());
        cpuNanos += process.cpuNanos() + process.reapedNanos();
        activity = 31 * (31 * activity + pid) + process.cpuNanos();
        busy |= process.busy();
        visits.addAll(process.children());
      }
    }
  }

  /** Shares cost a walk of the page tables, so they are read only where they matter. */
  private static long memory(
      ProcessTable table, Map<Integer, ProcessTable.Entry> processes, ByteSize bound) {
    long largest = 0;
    long sum = 0;
    for (ProcessTable.Entry process : processes.values()) {
      largest = Math.max(largest, process.resident());
      sum += process.resident();
    }
    if (sum == largest || sum <= bound.bytes() / 2 || largest > bound.bytes()) {
      return largest;
    }
    List<Integer> holders =
        processes.entrySet().stream()
            .filter(one -> one.getValue().resident() > 0)
            .map(Map.Entry::getKey)
            .toList();
    long joint = table.jointMemory(holders);
    if (joint > bound.bytes()) {
      // A process that exits during the pass hands its share to one that is read later.
      joint = Math.min(joint, table.jointMemory(holders));
    }
    return Math.max(largest, joint);
  }

  /** Whether a second look finds the tree asleep, and exactly as it was. */
  boolean stillAsleep(Sample before) {
    Sample again = sample(Bounds.AMPLE);
    return again.asleep() && again.activity() == before.activity();
  }

  /** After the run, kills what the helper could not reach. */
  void killStrays() {
    strays.ifPresent(some -> some.kill(tables));
  }
}

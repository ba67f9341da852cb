package dev.specsweep.limits;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.Signals;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run's orphans, where the system hands them to init. A process is known for the run's if a
 * sample has seen it, or if it shares a group with the main process or with one that is known.
 */
final class Strays {
  private static final int MOST_ROUNDS = 1000;

  private Map<Integer, ProcessTable.Entry> known = Map.of();

  private int helpersGroup;

  /**
   * The orphans, from which all other strays descend.
   *
   * @param below the processes that are below the helper now
   * @param endedMain the main process's id, once it has ended
   */
  Set<Integer> find(
      ProcessTable table, Map<Integer, ProcessTable.Entry> below, int helpersGroup, int endedMain) {
    this.helpersGroup = helpersGroup;
    Map<Integer, ProcessTable.Entry> found = stillThere(table, below.keySet());

    Set<Integer> groups = groupsOf(Stream.concat(below.values().stream(), found.values().stream()));
    // A process with the main one's id shows that the id, and so the group, is another's now.
    if (endedMain != 0 && table.read(endedMain).isEmpty()) {
      groups.add(endedMain);
    }
    groups.stream()
        .flatMap(group -> table.membersOf(group).stream())
        .filter(pid -> !below.containsKey(pid) && !found.containsKey(pid))
        .forEach(
            pid ->
                table
                    .read(pid)
                    .filter(it -> !it.ended() && groups.contains(it.group()))
                    .ifPresent(it -> found.put(pid, it)));
    return found.entrySet().stream()
        .filter(
            one ->
                !found.containsKey(one.getValue().parent())
                    && !below.containsKey(one.getValue().parent()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** The known processes that have not ended, less some. */
  private Map<Integer, ProcessTable.Entry> stillThere(ProcessTable table, Set<Integer> less) {
    Map<Integer, ProcessTable.Entry> living = new HashMap<>();
    known.forEach(
        (pid, last) -> {
          if (!less.contains(pid)) {
            table
                .read(pid)
                .filter(now -> now.started() == last.started() && !now.ended())
                .ifPresent(now -> living.put(pid, now));
          }
        });
    return living;
  }

  /** A run has the helper's group for a moment, until it makes its own. */
  private Set<Integer> groupsOf(Stream<ProcessTable.Entry> processes) {
    return processes
        .map(ProcessTable.Entry::group)
        .filter(group -> group > 1 && group != helpersGroup)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Takes note of all that a sample saw. */
  void note(Map<Integer, ProcessTable.Entry> seen) {
    known = seen;
  }

  /** Kills the known processes with their groups, and waits a while for them to end. */
  void kill(Supplier<ProcessTable> tables) {
    for (int round = 0; round < MOST_ROUNDS && !known.isEmpty(); round++) {
      known = stillThere(tables.get(), Set.of());
      groupsOf(known.values().stream()).forEach(group -> Libc.kill(-group, Signals.KILL));
      known.keySet().forEach(pid -> Libc.kill(pid, Signals.KILL));
      LockSupport.parkNanos(known.isEmpty() ? 0 : 1_000_000);
    }
  }
}

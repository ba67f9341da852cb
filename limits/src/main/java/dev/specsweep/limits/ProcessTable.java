package dev.specsweep.limits;

import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.UserIds;
import java.util.Collection;
import java.util.Optional;

/**
 * A system's processes, for one look at them. All that differs between systems in measuring a run
 * lies behind it.
 */
interface ProcessTable {
  /**
   * One process.
   *
   * @param started tells it from a later one with its id
   * @param group 0 if it is not known
   * @param reapedNanos the CPU time of the children that it has waited for
   * @param ignoresChildren whether the system drops its children when they end, and their CPU time
   *     with them
   * @param busy whether a thread is runnable, or waits for a disk
   */
  record Entry(
      long started,
      int parent,
      int group,
      boolean ended,
      long cpuNanos,
      long reapedNanos,
      boolean ignoresChildren,
      long resident,
      int threads,
      boolean busy,
      Collection<Integer> children) {}

  /** Empty if it is gone, or hidden. */
  Optional<Entry> read(int pid);

  Collection<Integer> membersOf(int group);

  /** The memory of some processes together, in which a page that they share counts once. */
  long jointMemory(Collection<Integer> pids);

  /**
   * This system's.
   *
   * @param byGroup whether runs are followed by process group
   * @param user the one that runs have, if that is not this process's
   */
  static ProcessTable now(boolean byGroup, Optional<UserIds> user) {
    return switch (Os.CURRENT) {
      case LINUX -> new LinuxTable(byGroup, user);
      case MACOS -> new MacTable();
      case OTHER -> new OshiTable();
    };
  }
}

package dev.specsweep.record.host;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.ProcFiles;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * How many processes this user may have: by {@code ulimit -u}, and in each cgroup that this process
 * is in.
 */
public final class ProcessRoom {
  /** One limit, by the name under which a user can raise it. */
  public record Ceiling(String name, long most) {}

  /** So near a limit, a process may have been refused a moment ago. */
  private static final int MARGIN = 32;

  private final String root;
  private final OptionalLong own;
  private final List<String> cgroups;

  /** For this machine. A work folder must be open. */
  public ProcessRoom() {
    this("", Libc.isRoot());
  }

  /**
   * For a machine whose {@code /proc} and {@code /sys} lie below a folder. Root has no limit of its
   * own.
   */
  ProcessRoom(String root, boolean isRoot) {
    this.root = root;
    // Runs get the hard limit as their soft one.
    this.own =
        isRoot
            ? OptionalLong.empty()
            : ProcFiles.number(
                ProcFiles.read(root + "/proc/self/limits")
                    .replaceFirst("(Max processes) +\\S+", "$1"),
                "Max processes");
    this.cgroups =
        Cgroups.of(root, "pids").stream()
            .filter(cgroup -> Cgroups.number(cgroup + "pids.max").isPresent())
            .toList();
  }

  public Optional<Ceiling> lowest() {
    return Stream.concat(
            own.stream().mapToObj(most -> new Ceiling("ulimit -u", most)),
            cgroups.stream().map(cgroup -> new Ceiling("the cgroup's pids.max", most(cgroup))))
        .min(Comparator.comparingLong(Ceiling::most));
  }

  private static long most(String cgroup) {
    return Cgroups.number(cgroup + "pids.max").orElse(Long.MAX_VALUE);
  }

  /**
   * Whether a limit is all but reached. The machine's count of threads stands in for the user's.
   */
  public boolean isShort() {
    return (own.isPresent()
            && ProcFiles.number(ProcFiles.read(root + "/proc/loadavg").replaceFirst(".*/", ""), "")
                        .orElse(0)
                    + MARGIN
                > own.getAsLong())
        || cgroups.stream()
            .anyMatch(
                cgroup ->
                    Cgroups.number(cgroup + "pids.current").orElse(0) + MARGIN > most(cgroup));
  }
}

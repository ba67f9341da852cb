package dev.specsweep.limits.host;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.os.ProcFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import oshi.SystemInfo;
import oshi.hardware.GlobalMemory;

/** How much memory is left, on the machine and in each cgroup that this process is in. */
public final class FreeMemory {
  private static final long LEAST_RESERVE = 128L << 20;
  private static final long MOST_RESERVE = 4L << 30;

  /** One pool of memory. */
  public record Level(ByteSize available, ByteSize total) {
    /** Short means under a fifth of the whole, a share that is kept between two fixed sizes. */
    public boolean isShort() {
      return available.bytes() < Math.max(LEAST_RESERVE, Math.min(MOST_RESERVE, total.bytes() / 5));
    }
  }

  /** The names that the two versions of cgroups give to the same things. */
  private record Cgroup(String folder, String limit, String usage, String reclaimable) {}

  private final String root;
  private final List<Cgroup> cgroups = new ArrayList<>();

  /** For this machine. */
  public FreeMemory() {
    this("");
  }

  /** For a machine whose {@code /proc} and {@code /sys} lie below a folder. */
  FreeMemory(String root) {
    this.root = root;
    for (String line : ProcFiles.read(root + "/proc/self/cgroup").lines().toList()) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && fields[1].isEmpty()) {
        addLimited("/sys/fs/cgroup", fields[2], "memory.max", "memory.current", "inactive_file ");
      } else if (fields.length == 3 && List.of(fields[1].split(",", -1)).contains("memory")) {
        addLimited(
            "/sys/fs/cgroup/memory",
            fields[2],
            "memory.limit_in_bytes",
            "memory.usage_in_bytes",
            "total_inactive_file ");
      }
    }
  }

  /** Any ancestor can hold the limit; in a container it is the one at the mount point. */
  private void addLimited(String mount, String path, String limit, String usage, String cache) {
    for (String group = path; ; group = group.substring(0, Math.max(0, group.lastIndexOf('/')))) {
      Cgroup cgroup = new Cgroup(root + mount + group + "/", limit, usage, cache);
      if (number(cgroup, limit, "").isPresent()) {
        cgroups.add(cgroup);
      }
      if (group.isEmpty()) {
        return;
      }
    }
  }

  private static OptionalLong number(Cgroup cgroup, String file, String label) {
    return ProcFiles.number(ProcFiles.read(cgroup.folder() + file), label);
  }

  /** The level of the machine, and then of each cgroup that has a limit. */
  public List<Level> levels() {
    List<Level> levels = new ArrayList<>(List.of(machine()));
    for (Cgroup cgroup : cgroups) {
      long limit = number(cgroup, cgroup.limit(), "").orElse(Long.MAX_VALUE / 2);
      long used =
          number(cgroup, cgroup.usage(), "").orElse(0)
              - number(cgroup, "memory.stat", cgroup.reclaimable()).orElse(0);
      levels.add(new Level(new ByteSize(Math.max(0, limit - used)), new ByteSize(limit)));
    }
    return levels;
  }

  public boolean isShort() {
    return levels().stream().anyMatch(Level::isShort);
  }

  private Level machine() {
    String info = ProcFiles.read(root + "/proc/meminfo");
    OptionalLong available = ProcFiles.number(info, "MemAvailable:");
    OptionalLong total = ProcFiles.number(info, "MemTotal:");
    if (available.isPresent() && total.isPresent()) {
      return new Level(
          new ByteSize(available.getAsLong() << 10), new ByteSize(total.getAsLong() << 10));
    }
    GlobalMemory memory = new SystemInfo().getHardware().getMemory();
    return new Level(new ByteSize(memory.getAvailable()), new ByteSize(memory.getTotal()));
  }
}

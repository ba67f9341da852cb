package dev.specsweep.record.host;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.ProcFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import oshi.SystemInfo;
import oshi.hardware.GlobalMemory;
import oshi.util.platform.mac.SysctlUtil;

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

  private final String root;
  private final List<String> cgroups;

  /** For this machine. */
  public FreeMemory() {
    this("");
  }

  /** For a machine whose {@code /proc} and {@code /sys} lie below a folder. */
  FreeMemory(String root) {
    this.root = root;
    this.cgroups =
        Cgroups.of(root, "memory").stream().filter(cgroup -> limit(cgroup).isPresent()).toList();
  }

  /** Above memory.high the kernel slows a cgroup to a crawl, so that is a limit too. */
  private static OptionalLong limit(String cgroup) {
    return Stream.of("memory.max", "memory.high", "memory.limit_in_bytes")
        .flatMapToLong(file -> Cgroups.number(cgroup + file).stream())
        .min();
  }

  /** What the kernel cannot take back. It can take all of the page cache, active or not. */
  private static long used(String cgroup) {
    OptionalLong current = Cgroups.number(cgroup + "memory.current");
    String stat = ProcFiles.read(cgroup + "memory.stat");
    String prefix = current.isPresent() ? "" : "total_";
    return current.orElseGet(() -> Cgroups.number(cgroup + "memory.usage_in_bytes").orElse(0))
        - Stream.of("inactive_file ", "active_file ", "slab_reclaimable ")
            .mapToLong(label -> ProcFiles.number(stat, prefix + label).orElse(0))
            .sum();
  }

  /** The level of the machine, and then of each cgroup that has a limit. */
  public List<Level> levels() {
    List<Level> levels = new ArrayList<>(List.of(machine()));
    for (String cgroup : cgroups) {
      long limit = limit(cgroup).orElse(Long.MAX_VALUE / 2);
      levels.add(new Level(new ByteSize(Math.max(0, limit - used(cgroup))), new ByteSize(limit)));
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
    long whole = memory.getTotal();
    // macOS keeps few pages free or inactive, even with plenty to spare, so it is asked for its own
    // figure.
    int percent = Os.CURRENT == Os.MACOS ? SysctlUtil.sysctl("kern.memorystatus_level", -1) : -1;
    return new Level(
        new ByteSize(percent < 0 ? memory.getAvailable() : whole / 100 * percent),
        new ByteSize(whole));
  }
}

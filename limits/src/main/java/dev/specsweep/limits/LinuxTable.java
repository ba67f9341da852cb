package dev.specsweep.limits;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.limits.os.UserIds;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Linux's processes, from {@code /proc}. */
final class LinuxTable implements ProcessTable {
  private static final long NANOS_PER_TICK = 10_000_000;
  private static final long FORKED_WITHOUT_EXEC = 0x40;
  private static final long SIGCHLD = 1 << 16;

  /** The ids in the {@code /proc} of another namespace are other processes'. */
  private static final boolean READABLE = ProcFiles.areOurs();

  private final boolean scans;
  private final Optional<UserIds> user;
  private final Map<Integer, Stat> all = new HashMap<>();

  /** For each child that has been listed, the thread that started it. */
  private final Map<Integer, Stat> parentThreads = new HashMap<>();

  /** The fields of {@code /proc/PID/stat} that matter here. */
  private record Stat(
      char state,
      int parent,
      int group,
      long flags,
      long reapedTicks,
      int threads,
      long started,
      long virtualBytes,
      long residentBytes,
      long ignoredSignals) {
    static @Nullable Stat read(String file) {
      String text = READABLE ? ProcFiles.read(file) : "";
      int nameEnd = text.lastIndexOf(") ");
      if (nameEnd < 0) {
        return null;
      }
      String[] fields = text.substring(nameEnd + 2).split(" ", 32);
      return new Stat(
          fields[0].charAt(0),
          Integer.parseInt(fields[1]),
          Integer.parseInt(fields[2]),
          Long.parseLong(fields[6]),
          Long.parseLong(fields[13]) + Long.parseLong(fields[14]),
          Integer.parseInt(fields[17]),
          Long.parseLong(fields[19]),
          Long.parseUnsignedLong(fields[20]),
          Long.parseLong(fields[21]) * Libc.pageSize(),
          Long.parseUnsignedLong(fields[30]));
    }

    boolean busy() {
      return state == 'R' || state == 'D';
    }

    /** Between vfork and exec a child has its parent's memory, which must not count twice. */
    boolean borrowsFrom(@Nullable Stat parentThread) {
      return (flags & FORKED_WITHOUT_EXEC) != 0
          && parentThread != null
          && parentThread.state == 'D'
          && virtualBytes == parentThread.virtualBytes;
    }
  }

  /**
   * @param scans whether to find children by a scan of all processes, as not every kernel lists
   *     them
   */
  LinuxTable(boolean scans, Optional<UserIds> user) {
    this.scans = scans;
    this.user = user;
  }

  @Override
  public Optional<Entry> read(int pid) {
    Stat stat = Stat.read("/proc/" + pid + "/stat");
    if (stat == null) {
      return Optional.empty();
    }
    long cpuNanos = Libc.processCpuNanos(pid);
    String tasks = "/proc/" + pid + "/task/";
    boolean single = stat.threads == 1;
    String[] ids = single ? new String[] {Integer.toString(pid)} : new File(tasks).list();
    boolean busy = ids == null;
    List<Integer> children = new ArrayList<>(scans ? having(Stat::parent, pid) : List.of());
    children.forEach(child -> parentThreads.put(child, stat));
    for (String id : ids == null ? new String[0] : ids) {
      Stat thread = single ? stat : Stat.read(tasks + id + "/stat");
      busy |= thread == null || thread.busy();
      for (String word : (scans ? "" : ProcFiles.read(tasks + id + "/children")).split(" ", -1)) {
        if (thread != null && !word.isEmpty()) {
          children.add(Integer.valueOf(word));
          parentThreads.put(Integer.valueOf(word), thread);
        }
      }
    }
    return Optional.of(
        new Entry(
            stat.started,
            stat.parent,
            stat.group,
            stat.state == 'Z' && stat.threads <= 1,
            cpuNanos,
            stat.reapedTicks * NANOS_PER_TICK,
            (stat.ignoredSignals & SIGCHLD) != 0,
            stat.borrowsFrom(parentThreads.get(pid)) ? 0 : stat.residentBytes,
            stat.threads,
            busy,
            children));
  }

  @Override
  public Collection<Integer> membersOf(int group) {
    return having(Stat::group, group);
  }

  private List<Integer> having(ToIntFunction<Stat> field, int value) {
    if (all.isEmpty()) {
      for (String name : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
        Stat stat = Character.isDigit(name.charAt(0)) ? Stat.read("/proc/" + name + "/stat") : null;
        if (stat != null) {
          all.put(Integer.valueOf(name), stat);
        }
      }
    }
    return all.entrySet().stream()
        .filter(one -> field.applyAsInt(one.getValue()) == value)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Without CAP_SYS_PTRACE, as in Docker, root can read a process's shares only as its user. */
  @Override
  public long jointMemory(Collection<Integer> pids) {
    LongSupplier sum = () -> pids.stream().mapToLong(LinuxTable::share).sum();
    return user.isPresent() ? Libc.readingAs(user.get(), sum) : sum.getAsLong();
  }

  /** A process that hides its shares counts with all that it holds. */
  private static long share(int pid) {
    String rollup = ProcFiles.read("/proc/" + pid + "/smaps_rollup");
    if (rollup.contains("Pss_Anon:")) {
      return kibibytes(rollup, "Pss_Anon:") + kibibytes(rollup, "Pss_Shmem:");
    }
    String status = ProcFiles.read("/proc/" + pid + "/status");
    return kibibytes(status, "RssAnon:") + kibibytes(status, "RssShmem:");
  }

  private static long kibibytes(String text, String label) {
    return ProcFiles.number(text, label).orElse(0) << 10;
  }
}

package dev.specsweep.limits;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.limits.os.UserIds;
import java.io.File;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The tree below a subreaper, read from Linux's {@code /proc}. */
final class ProcTree implements ProcessTree {
  private static final long NANOS_PER_TICK = 10_000_000;
  private static final long FORKED_WITHOUT_EXEC = 0x40;

  private final Helper helper;
  private final Optional<UserIds> user;

  /** The fields of {@code /proc/PID/stat} that matter here. */
  private record Stat(
      char state,
      long flags,
      long reapedTicks,
      int threads,
      long virtualBytes,
      long residentBytes) {
    static @Nullable Stat read(String file) {
      String text = ProcFiles.read(file);
      int nameEnd = text.lastIndexOf(") ");
      if (nameEnd < 0) {
        return null;
      }
      String[] fields = text.substring(nameEnd + 2).split(" ", 23);
      return new Stat(
          fields[0].charAt(0),
          Long.parseLong(fields[6]),
          Long.parseLong(fields[13]) + Long.parseLong(fields[14]),
          Integer.parseInt(fields[17]),
          Long.parseUnsignedLong(fields[20]),
          Long.parseLong(fields[21]) * Libc.pageSize());
    }

    boolean busy() {
      return state == 'R' || state == 'D';
    }

    /** Between vfork and exec a child has its parent's memory, which must not count twice. */
    boolean borrowsFrom(Stat parentThread) {
      return (flags & FORKED_WITHOUT_EXEC) != 0
          && parentThread.state == 'D'
          && virtualBytes == parentThread.virtualBytes;
    }
  }

  /** A process to visit, and the thread that started it. */
  private record Visit(int pid, Stat parentThread) {}

  ProcTree(Helper helper, Optional<UserIds> user) {
    this.user = user;
    this.helper = helper;
  }

  static int firstChild(int pid) {
    List<Integer> children = children("/proc/" + pid + "/task/" + pid);
    return children.isEmpty() ? 0 : children.get(0);
  }

  private static List<Integer> children(String task) {
    List<Integer> pids = new ArrayList<>();
    for (String word : ProcFiles.read(task + "/children").split(" ", -1)) {
      if (!word.isEmpty()) {
        pids.add(Integer.valueOf(word));
      }
    }
    return pids;
  }

  @Override
  public Duration shortestTick() {
    return Duration.ofMillis(10);
  }

  /**
   * Parents are read before their children, so a child reaped in between is never counted twice.
   */
  @Override
  public Sample sample(Bounds bounds) {
    int root = helper.parentOfRuns();
    Stat rootStat = Stat.read("/proc/" + root + "/stat");
    if (rootStat == null) {
      return new Sample(Duration.ZERO, 0, false, 0, 0);
    }
    Deque<Visit> visits = new ArrayDeque<>();
    boolean busy = visitThreads(root, rootStat, visits);
    Map<Integer, Long> resident = new HashMap<>();
    long cpuNanos = 0;
    long activity = 0;
    int threads = 0;
    // A tree that is over its bound is stopped, and may be growing faster than it can be read.
    while (!visits.isEmpty() && (bounds.processes() == 0 || threads <= bounds.processes())) {
      Visit visit = visits.remove();
      Stat stat = Stat.read("/proc/" + visit.pid() + "/stat");
      if (stat == null || resident.containsKey(visit.pid())) {
        busy = true;
        continue;
      }
      threads += Math.max(1, stat.threads());
      long own = Libc.processCpuNanos(visit.pid());
      cpuNanos += own + stat.reapedTicks() * NANOS_PER_TICK;
      activity = 31 * (31 * activity + visit.pid()) + own;
      resident.put(visit.pid(), stat.borrowsFrom(visit.parentThread()) ? 0 : stat.residentBytes());
      busy |= visitThreads(visit.pid(), stat, visits);
    }
    return new Sample(
        Duration.ofNanos(cpuNanos), memory(resident, bounds.memory()), !busy, activity, threads);
  }

  /** Queues the children of each of a process's threads, and says whether any thread is busy. */
  private static boolean visitThreads(int pid, Stat process, Deque<Visit> visits) {
    String tasks = "/proc/" + pid + "/task/";
    boolean single = process.threads() == 1;
    String[] ids = single ? new String[] {Integer.toString(pid)} : new File(tasks).list();
    if (ids == null) {
      return true;
    }
    boolean busy = false;
    for (String id : ids) {
      Stat thread = single ? process : Stat.read(tasks + id + "/stat");
      busy |= thread == null || thread.busy();
      if (thread != null) {
        children(tasks + id).forEach(child -> visits.add(new Visit(child, thread)));
      }
    }
    return busy;
  }

  /** Proportional sizes cost a walk of the page tables, so they are read only where they matter. */
  private long memory(Map<Integer, Long> resident, ByteSize bound) {
    long largest = 0;
    long sum = 0;
    for (long bytes : resident.values()) {
      largest = Math.max(largest, bytes);
      sum += bytes;
    }
    if (sum == largest || sum <= bound.bytes() / 2 || largest > bound.bytes()) {
      return largest;
    }
    long joint = joint(resident);
    if (joint > bound.bytes()) {
      // A process that exits during the pass hands its share to one that is read later.
      joint = Math.min(joint, joint(resident));
    }
    return Math.max(largest, joint);
  }

  /** Without CAP_SYS_PTRACE, as in Docker, root can read a process's shares only as its user. */
  private long joint(Map<Integer, Long> resident) {
    LongSupplier sum =
        () ->
            resident.entrySet().stream()
                .mapToLong(process -> process.getValue() > 0 ? share(process.getKey()) : 0)
                .sum();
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

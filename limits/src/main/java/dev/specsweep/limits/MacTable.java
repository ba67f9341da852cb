package dev.specsweep.limits;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Structure;
import com.sun.jna.platform.mac.SystemB;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * macOS's processes, from libproc. A process's own state there says "running" for as long as it
 * lives, so its runnable threads are counted instead.
 */
final class MacTable implements ProcessTable {
  static final int PROC_PGRP_ONLY = 2;
  static final int PROC_PPID_ONLY = 6;

  @SuppressWarnings("IdentifierName") // They are the C library's.
  interface Libproc extends Library {
    int proc_listpids(int type, int value, int[] pids, int bytes);

    int proc_pidinfo(int pid, int flavor, long argument, Structure into, int bytes);

    int proc_pid_rusage(int pid, int flavor, Structure into);

    int mach_timebase_info(int[] fraction);
  }

  private static final Libproc LIBPROC = Native.load("System", Libproc.class);

  /**
   * Times are in ticks of the system's clock, which on Apple's own processors are no nanoseconds.
   */
  private static final double NANOS_PER_TICK = nanosPerTick();

  private static double nanosPerTick() {
    int[] fraction = {1, 1};
    LIBPROC.mach_timebase_info(fraction);
    return (double) fraction[0] / fraction[1];
  }

  private static Optional<SystemB.RUsageInfoV2> usage(int pid) {
    return Optional.of(new SystemB.RUsageInfoV2())
        .filter(usage -> LIBPROC.proc_pid_rusage(pid, SystemB.RUSAGE_INFO_V2, usage) == 0);
  }

  /** A process that has ended still has its usage, and nothing else. */
  @Override
  public Optional<Entry> read(int pid) {
    SystemB.ProcTaskAllInfo task = new SystemB.ProcTaskAllInfo();
    boolean lives =
        LIBPROC.proc_pidinfo(pid, SystemB.PROC_PIDTASKALLINFO, 0, task, task.size()) == task.size();
    return usage(pid)
        .map(
            usage ->
                new Entry(
                    usage.ri_proc_start_abstime,
                    task.pbsd.pbi_ppid,
                    task.pbsd.pbi_pgid,
                    usage.ri_proc_exit_abstime != 0,
                    (long) (NANOS_PER_TICK * (double) (usage.ri_user_time + usage.ri_system_time)),
                    (long)
                        (NANOS_PER_TICK
                            * (double) (usage.ri_child_user_time + usage.ri_child_system_time)),
                    false,
                    // The footprint also has the pages that the system has compressed.
                    lives ? Math.max(usage.ri_resident_size, usage.ri_phys_footprint) : 0,
                    task.ptinfo.pti_threadnum,
                    lives ? task.ptinfo.pti_numrunning > 0 : usage.ri_proc_exit_abstime == 0,
                    list(PROC_PPID_ONLY, pid)));
  }

  @Override
  public Collection<Integer> membersOf(int group) {
    return list(PROC_PGRP_ONLY, group);
  }

  private static List<Integer> list(int type, int value) {
    for (int room = 64; ; room *= 8) {
      int[] pids = new int[room];
      int count = LIBPROC.proc_listpids(type, value, pids, room * Integer.BYTES) / Integer.BYTES;
      if (count < room) {
        return Arrays.stream(pids).limit(Math.max(0, count)).boxed().toList();
      }
    }
  }

  /** A footprint leaves out the pages of programs and libraries. */
  @Override
  public long jointMemory(Collection<Integer> pids) {
    return pids.stream()
        .flatMap(pid -> usage(pid).stream())
        .filter(usage -> usage.ri_proc_exit_abstime == 0)
        .mapToLong(usage -> usage.ri_phys_footprint)
        .sum();
  }
}

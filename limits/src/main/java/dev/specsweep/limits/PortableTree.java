package dev.specsweep.limits;

import java.time.Duration;
import java.util.List;
import oshi.SystemInfo;
import oshi.software.os.OSProcess;
import oshi.software.os.OperatingSystem;

/**
 * The tree as the JDK and OSHI show it. It loses sight of orphans, sees the CPU time of reaped
 * children only in the final report, and measures memory as the largest single process.
 */
final class PortableTree implements ProcessTree {
  private static final OperatingSystem SYSTEM = new SystemInfo().getOperatingSystem();

  private final Helper helper;

  PortableTree(Helper helper) {
    this.helper = helper;
  }

  static int firstChild(int pid) {
    return ProcessHandle.of(pid)
        .flatMap(parent -> parent.children().findFirst())
        .map(child -> (int) child.pid())
        .orElse(0);
  }

  @Override
  public Duration shortestTick() {
    return Duration.ofMillis(50);
  }

  @Override
  public Sample sample(Bounds bounds) {
    List<ProcessHandle> handles =
        ProcessHandle.of(helper.parentOfRuns())
            .filter(root -> root.pid() > 0)
            .map(root -> root.descendants().toList())
            .orElse(List.of());
    long cpuMillis = 0;
    long largest = 0;
    long activity = 0;
    int threads = 0;
    boolean busy = false;
    for (ProcessHandle handle : handles) {
      OSProcess process = SYSTEM.getProcess((int) handle.pid());
      if (process == null) {
        busy = true;
        continue;
      }
      long own = process.getUserTime() + process.getKernelTime();
      cpuMillis += own;
      threads += Math.max(1, process.getThreadCount());
      activity += 1_000_003 * handle.pid() + own;
      largest = Math.max(largest, process.getResidentMemory());
      busy |= isBusy(process.getState());
      if (!busy && process.getThreadCount() > 1) {
        busy = process.getThreadDetails().stream().anyMatch(thread -> isBusy(thread.getState()));
      }
    }
    return new Sample(Duration.ofMillis(cpuMillis), largest, !busy, activity, threads);
  }

  private static boolean isBusy(OSProcess.State state) {
    return state != OSProcess.State.SLEEPING
        && state != OSProcess.State.STOPPED
        && state != OSProcess.State.ZOMBIE;
  }
}

package dev.specsweep.limits;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import oshi.SystemInfo;
import oshi.software.os.OSProcess;
import oshi.software.os.OperatingSystem;

/**
 * The processes of any other system. OSHI tells neither groups, nor reaped children, nor shared
 * pages.
 */
final class OshiTable implements ProcessTable {
  private static final OperatingSystem SYSTEM = new SystemInfo().getOperatingSystem();
  private static final Set<OSProcess.State> AT_REST =
      Set.of(OSProcess.State.SLEEPING, OSProcess.State.STOPPED, OSProcess.State.ZOMBIE);

  @Override
  public Optional<Entry> read(int pid) {
    return ProcessHandle.of(pid)
        .flatMap(
            handle ->
                Optional.ofNullable(SYSTEM.getProcess(pid)).map(process -> entry(handle, process)));
  }

  private static Entry entry(ProcessHandle handle, OSProcess process) {
    return new Entry(
        handle.info().startInstant().map(Instant::toEpochMilli).orElse(0L),
        process.getParentProcessID(),
        0,
        process.getState() == OSProcess.State.ZOMBIE,
        (process.getUserTime() + process.getKernelTime()) * 1_000_000,
        0,
        false,
        process.getResidentMemory(),
        process.getThreadCount(),
        !AT_REST.contains(process.getState())
            || (process.getThreadCount() > 1
                && !process.getThreadDetails().stream()
                    .allMatch(thread -> AT_REST.contains(thread.getState()))),
        handle.children().map(child -> (int) child.pid()).toList());
  }

  @Override
  public Collection<Integer> membersOf(int group) {
    return List.of();
  }

  @Override
  public long jointMemory(Collection<Integer> pids) {
    return 0;
  }
}

package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.record.host.ProcessRoom;
import java.util.concurrent.atomic.AtomicLong;

/** Knows whether a run may have been refused a process because another had too many. */
public final class ProcessShortage {
  private final ProcessRoom room = new ProcessRoom();
  private final AtomicLong seen = new AtomicLong();
  private final AtomicLong stopped = new AtomicLong();

  void begin() {
    seen.incrementAndGet();
  }

  void end() {
    stopped.incrementAndGet();
  }

  /** A mark to take before an attempt. */
  public long mark() {
    return stopped.get();
  }

  /**
   * The room is read first: a run that fills it has been seen by the time that it is free again.
   */
  public boolean since(long mark) {
    return room.isShort() || seen.get() > mark;
  }
}

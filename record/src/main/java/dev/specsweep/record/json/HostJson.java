package dev.specsweep.record.json;

import dev.specsweep.record.host.HostFacts;

/** The machine, as logs and perf results give it. */
public record HostJson(
    String system, String architecture, String java, int cores, long memoryKib, double load) {
  public static HostJson of(HostFacts host) {
    return new HostJson(
        host.system(),
        host.architecture(),
        host.java(),
        host.cores(),
        host.memory().bytes() >> 10,
        host.load());
  }

  public HostJson withCores(int number) {
    return new HostJson(system, architecture, java, number, memoryKib, load);
  }
}

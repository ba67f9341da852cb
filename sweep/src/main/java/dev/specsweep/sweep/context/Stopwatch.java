package dev.specsweep.sweep.context;

import dev.specsweep.record.host.CpuTime;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.sweep.os.OwnProcess;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The time and the CPU time that a command has used, and its phases. */
public final class Stopwatch {
  private final long commandStart;
  private final long start = System.nanoTime();
  private final Map<String, Long> phaseNanos = new LinkedHashMap<>();
  private final Optional<Duration> machineBefore = HostFacts.busyTime();
  private CpuTime before = CpuTime.ZERO;
  private CpuTime beforeMachine = CpuTime.ZERO;
  private long lastMark = start;
  private CpuTime reference = CpuTime.ZERO;
  private CpuTime interpreters = CpuTime.ZERO;

  /** Starts now, and counts the CPU time of the JVM's start too. */
  public Stopwatch() {
    this.commandStart = start;
  }

  private Stopwatch(long commandStart) {
    this.commandStart = commandStart;
  }

  /**
   * Leaves out the CPU time of children so far, such as a build by the launcher. A work folder must
   * be open.
   */
  public void forgetChildren() {
    before = OwnProcess.childrenCpu();
    beforeMachine = before.plus(OwnProcess.ownCpu());
  }

  /** A stopwatch for another sweep of the same command, which counts nothing from before now. */
  public Stopwatch lap() {
    Stopwatch lap = new Stopwatch(commandStart);
    lap.forgetChildren();
    lap.before = lap.beforeMachine;
    return lap;
  }

  /** How long after the start of the command a {@code System.nanoTime} was. */
  public long microsInto(long nanoTime) {
    return (nanoTime - commandStart) / 1000;
  }

  /** Ends a phase, which began where the last one ended. */
  public void mark(String phase) {
    long now = System.nanoTime();
    phaseNanos.merge(phase, now - lastMark, Long::sum);
    lastMark = now;
  }

  public Map<String, Long> phaseMillis() {
    Map<String, Long> millis = new LinkedHashMap<>();
    phaseNanos.forEach((phase, nanos) -> millis.put(phase, nanos / 1_000_000));
    return millis;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** Notes the CPU time of a run, of the reference or of any subject. */
  public void charge(CpuTime time, boolean ofReference) {
    interpreters = interpreters.plus(time);
    reference = ofReference ? reference.plus(time) : reference;
  }

  public CpuTime referenceCpu() {
    return reference;
  }

  /** The CPU time that no run was charged with. */
  public CpuTime harnessCpu() {
    return OwnProcess.ownCpu().plus(OwnProcess.childrenCpu()).minus(before).minus(interpreters);
  }

  /** The CPU time that the machine's other processes used meanwhile, where the system says. */
  public Optional<Duration> others() {
    Duration own = OwnProcess.ownCpu().plus(OwnProcess.childrenCpu()).minus(beforeMachine).total();
    return machineBefore
        .flatMap(then -> HostFacts.busyTime().map(now -> now.minus(then).minus(own)))
        .map(time -> time.isNegative() ? Duration.ZERO : time);
  }
}

package dev.specsweep.limits;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What one run has used so far, sampled while it runs and settled by the helper's report. */
final class Meter {
  /** How long children may go on writing after the main process, in the tree's own time. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private static final long LONGEST_TICK_NANOS = 50_000_000;

  /**
   * Faster than any allocator or writer, so the next sample comes before the bound is far behind.
   */
  private static final long BYTES_PER_NANO = 16;

  private static final int FEW_PROCESSES = 8;

  private final ProcessTree tree;
  private final LongSupplier scratchGauge;
  private final Bounds bounds;
  private final BlockedClock clock;
  private long tick;
  private long due;
  private Duration reapedCpu = Duration.ZERO;
  private Duration cpu = Duration.ZERO;
  private long memory;
  private long output;
  private long scratch;
  private int processes = 1;
  private boolean over;
  private @Nullable MainEnd mainEnd;

  /** The meter's readings when the main process ended. */
  private record MainEnd(Duration blocked, Duration cpu) {}

  Meter(ProcessTree tree, LongSupplier scratchGauge, Bounds bounds, long started) {
    this.clock = new BlockedClock(started);
    this.tree = tree;
    this.scratchGauge = scratchGauge;
    this.bounds = bounds;
    this.tick = ProcessTree.SHORTEST_TICK.toNanos();
    this.due = started + tick;
  }

  Duration untilDue() {
    return Duration.ofNanos(Math.max(0, due - System.nanoTime()));
  }

  /** Counts output, and says how many of these bytes still fit under the bound. */
  int admitOutput(int count) {
    long room = Math.max(0, bounds.output().bytes() - output);
    output += count;
    over |= count > room;
    return (int) Math.min(count, room);
  }

  void note(Helper.Progress progress) {
    reapedCpu = progress.reapedCpu();
    cpu = longer(cpu, reapedCpu);
    if (progress.mainEnded() && mainEnd == null) {
      mainEnd = new MainEnd(clock.blocked(), cpu);
    }
  }

  /**
   * Takes one sample.
   *
   * @param backlog whether output waits for the watcher, in which case the tree may wait for it too
   */
  void read(BooleanSupplier backlog) {
    ProcessTree.Sample sample = tree.sample(bounds);
    boolean multiplying = sample.processes() > Math.max(processes, FEW_PROCESSES);
    processes = Math.max(processes, sample.processes());
    clock.advance(
        System.nanoTime(),
        Duration.ofNanos(tick),
        sample.asleep() && !backlog.getAsBoolean(),
        sample.activity(),
        () -> tree.stillAsleep(sample));
    cpu = longer(cpu, reapedCpu.plus(sample.cpu()));
    memory = Math.max(memory, sample.memory());
    scratch = Math.max(scratch, scratchGauge.getAsLong());
    over |= bounds.firstExceeded(usage(cpu, Duration.ZERO, Duration.ZERO)).isPresent();

    long headroom = Math.min(bounds.memory().bytes() - memory, bounds.scratch().bytes() - scratch);
    long wanted = Math.min(Math.min(2 * tick, LONGEST_TICK_NANOS), headroom / BYTES_PER_NANO);
    tick = Math.max(ProcessTree.SHORTEST_TICK.toNanos(), multiplying ? 0 : wanted);
    due = System.nanoTime() + tick;
  }

  boolean hasTooManyProcesses() {
    return bounds.processes() > 0 && processes > bounds.processes();
  }

  boolean saysStop() {
    return over || (mainEnd != null && graceIsOver(mainEnd));
  }

  /** The grace counts time blocked and time computing, so that load does not shorten it. */
  private boolean graceIsOver(MainEnd end) {
    Duration own = clock.blocked().minus(end.blocked()).plus(cpu.minus(end.cpu()));
    return own.compareTo(GRACE) >= 0 || pastBackstop();
  }

  private boolean pastBackstop() {
    return clock.watched().compareTo(bounds.backstop()) > 0;
  }

  Outcome account(Helper.Report report, long written) {
    clock.finish(System.nanoTime(), Duration.ofNanos(tick));
    memory = Math.max(memory, report.peakBytes());
    scratch = Math.max(scratch, written);
    processes = Math.max(processes, report.left());
    // Samples see more than the report when a parent ignores SIGCHLD.
    Duration user = longer(report.user(), cpu.minus(report.system()));
    return Outcome.account(report.status(), usage(user, report.system(), report.elapsed()), bounds);
  }

  private Usage usage(Duration user, Duration system, Duration elapsed) {
    Duration blocked =
        mainEnd != null ? mainEnd.blocked() : pastBackstop() ? clock.watched() : clock.blocked();
    return new Usage(
        user,
        system,
        elapsed,
        blocked,
        clock.unwatched(),
        new ByteSize(memory),
        new ByteSize(output),
        new ByteSize(scratch),
        processes);
  }

  private static Duration longer(Duration a, Duration b) {
    return a.compareTo(b) >= 0 ? a : b;
  }
}

package dev.specsweep.limits;

import dev.specsweep.limits.os.Errno;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.limits.os.UserIds;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands under bounds, one at a time, each from a clean process state and with empty scratch
 * folders. When {@link #run} returns or throws, nothing that the command started is alive.
 *
 * <p>A runner belongs to one thread at a time. For parallel work, make one for each thread.
 */
public final class Runner implements AutoCloseable {
  private static final int BUSY_TRIES = 30;
  private static final Duration BUSY_PAUSE = Duration.ofMillis(100);

  private final WorkFolder work;
  private final ScratchSpace scratch;
  private final Staging staging;
  private final ByteBuffer inbox = Helper.newInbox();
  private final List<Helper> leaving = new ArrayList<>();
  private @Nullable Helper helper;
  private ByteSize helpersRoom = ByteSize.ZERO;
  private boolean kernelLimitsCpu = true;
  private boolean betweenSteps;
  private Set<String> laid = Set.of();
  private OptionalInt core = OptionalInt.empty();

  /** The system refused to start a command's program. */
  public static final class CannotStart extends Fault {
    private static final long serialVersionUID = 1;
    public final boolean isTheProgramsFault;

    CannotStart(String message, Errno errno) {
      super(message);
      this.isTheProgramsFault =
          Set.of(Errno.ENOENT, Errno.EACCES, Errno.ENOEXEC, Errno.EBADARCH).contains(errno);
    }
  }

  /**
   * One command, alone or in a {@linkplain #begin series}.
   *
   * @param mustSucceed whether a series ends here unless it exits with 0
   * @param files contents that files of the tree have for its run, by their paths
   */
  public record Command(Invocation invocation, boolean mustSucceed, Map<String, byte[]> files) {
    public Command(Invocation invocation, boolean mustSucceed) {
      this(invocation, mustSucceed, Map.of());
    }
  }

  private Runner(WorkFolder work, ScratchSpace scratch) {
    this.work = work;
    this.scratch = scratch;
    this.staging = new Staging(scratch);
  }

  /** A runner whose runs see the host as it is. */
  public static Runner onHost(WorkFolder work) {
    return new Runner(work, new HostScratch(work, Optional.empty(), List.of("")));
  }

  /** A runner in a view, or else one on the host that may do there only what the view allows. */
  public static Runner guarded(WorkFolder work, PrivateView view, boolean inView) {
    return inView ? inView(work, view) : onHost(work, Optional.empty(), view.access());
  }

  /**
   * A runner for specs on the host, as another user if one is given. A read-only host holds only if
   * the {@link Confinement} works.
   */
  public static Runner onHost(WorkFolder work, Optional<UserIds> user, HostAccess access) {
    user.ifPresent(work::letIn);
    List<String> options = new ArrayList<>(List.of("binds"));
    if (access.readOnly() && work.confinement().works()) {
      options.set(0, "binds,confine");
      options.addAll(work.confinement().writable(access.writable()));
    }
    return new Runner(work, new HostScratch(work, user, options));
  }

  /** A runner whose runs each see a private view of {@link WorkFolder#tree}. */
  public static Runner inView(WorkFolder work, PrivateView view) {
    return new Runner(work, new ViewScratch(work, view));
  }

  /** Tries to build a view, and gives the reason if this host cannot. */
  public static Optional<String> whyNoView(WorkFolder work, PrivateView view) {
    if (work.portable()) {
      return Optional.of("runs are followed by process group");
    }
    Folders.create(work.tree());
    try (Runner runner = inView(work, view)) {
      runner.helperFor(Bounds.DEFAULT);
      return Optional.empty();
    } catch (Helper.Refusal refusal) {
      if (refusal.errno() == Errno.EOPNOTSUPP && work.moveLayersToDisk()) {
        return whyNoView(work, view);
      }
      return Optional.of("cannot " + refusal.reason());
    }
  }

  public RunFolders folders() {
    return scratch.folders();
  }

  /**
   * Leaves the CPU bound to the watcher alone. Under {@code RLIMIT_CPU}, Linux advances a process's
   * CPU clock only at each tick, which spoils a program that times itself.
   */
  public void keepCpuClockFine() {
    kernelLimitsCpu = false;
  }

  /** Keeps the runs that follow on one core. Their watcher stays free to use the others. */
  public void pin(int number) {
    dismiss();
    core = OptionalInt.of(number);
  }

  /**
   * Gives a file of the tree other content, as a write by the next run, which has these bounds,
   * would.
   */
  public void substitute(String path, byte[] content, Bounds bounds) {
    Folders.substitute(scratch.reach(helperFor(bounds), path), content);
  }

  /**
   * Puts a file in {@link RunFolders#staged}, for the runs that follow. The array must not change
   * afterwards.
   */
  public void stage(String name, byte[] content) {
    staging.put(name, content);
  }

  /**
   * Starts commands one after the other, for as long as each ends before its first sample is due
   * and leaves its folders clean. That spares a round trip for each. The last may still be running,
   * so {@link #run} must be called for each at once, in their order and with these bounds. All must
   * name the same files.
   *
   * @return how many were started; none if anything failed, which {@link #run} will then report
   */
  public int begin(List<Command> commands, Bounds bounds, Supervisor supervisor) {
    Map<String, byte[]> files = commands.get(0).files();
    if (work.portable() || !(files.isEmpty() || scratch.helperLaysFiles())) {
      return 0;
    }
    try {
      Helper current = helperFor(bounds, files);
      return current.startSeries(
          commands, ProcessTree.SHORTEST_TICK, bounds, scratch, kernelLimitsCpu, supervisor);
    } catch (Fault e) {
      discard(supervisor);
      return 0;
    } catch (RuntimeException e) {
      discard(supervisor);
      throw e;
    }
  }

  /** When the next run starts, or did in a series, by {@link System#nanoTime}. */
  public long nextStart() {
    return helper == null ? System.nanoTime() : helper.nextStart();
  }

  /**
   * Runs a command to its end, or to a bound.
   *
   * @throws Cancelled when the supervisor says so
   * @throws Fault when the command cannot be started, or the harness fails
   */
  public Outcome run(
      Invocation invocation,
      Bounds bounds,
      OutputStream stdout,
      OutputStream stderr,
      Supervisor supervisor) {
    return run(new Command(invocation, false), bounds, stdout, stderr, supervisor);
  }

  /**
   * The same, with some files laid over the tree. Those of a first step hold for the steps after
   * it.
   */
  public Outcome run(
      Command command,
      Bounds bounds,
      OutputStream stdout,
      OutputStream stderr,
      Supervisor supervisor) {
    for (int tries = 1; ; tries++) {
      if (supervisor.cancelled()) {
        discard(supervisor);
        throw new Cancelled();
      }
      try {
        return attempt(command, bounds, stdout, stderr, supervisor);
      } catch (Helper.Refusal refusal) {
        // A neighbour that has taken all of the user's processes is about to be stopped.
        boolean passing = refusal.errno() == Errno.ETXTBSY || refusal.errno() == Errno.EAGAIN;
        if (!passing || tries == BUSY_TRIES) {
          throw new CannotStart(
              "cannot start "
                  + command.invocation().program()
                  + " ("
                  + refusal.reason()
                  + "); "
                  + remedy(refusal),
              refusal.errno());
        }
        LockSupport.parkNanos(BUSY_PAUSE.toNanos());
      }
    }
  }

  private Outcome attempt(
      Command given,
      Bounds bounds,
      OutputStream stdout,
      OutputStream stderr,
      Supervisor supervisor) {
    Command command = betweenSteps ? new Command(given.invocation(), false) : given;
    Helper current = betweenSteps ? helperFor(bounds) : helperFor(bounds, command.files());
    betweenSteps = false;
    LongSupplier inScratch = scratch.gauge(current);
    Gauge gauge = new Gauge(() -> inScratch.getAsLong() + supervisor.writtenElsewhere());
    long watchedSince = current.nextHasEnded() ? System.nanoTime() : current.nextStart();
    ProcessTree tree = new ProcessTree(current, work.portable(), scratch.user());
    RunMonitor watch =
        new RunMonitor(current, new Meter(tree, gauge, bounds, watchedSince), supervisor);
    Helper.Report report;
    try {
      current.start(command, bounds, scratch, kernelLimitsCpu);
      report = watch.untilEnd(stdout, stderr);
    } catch (RuntimeException e) {
      tree.killStrays();
      discard(supervisor);
      throw e;
    }
    tree.killStrays();
    if (supervisor.hasNextStep(report.status())) {
      Outcome outcome =
          watch.outcome(
              report,
              Math.max(report.written(), inScratch.getAsLong()) + supervisor.writtenElsewhere());
      if (outcome.ending().equals(report.status())) {
        betweenSteps = true;
        return outcome;
      }
    }
    if (!current.isAhead()) {
      supervisor.beforeClearing(() -> scratch.reach(current, folders().tmp()));
    }
    if (!report.reusable()) {
      dismiss();
    }
    // If another run followed, this one wrote nothing, and what is there now is not its own.
    long written =
        current.isAhead() ? report.written() : scratch.clear(report) + supervisor.clearElsewhere();
    if (report.status().isSignal(Signals.XFSZ)) {
      written = Math.max(written, scratch.fileLimit(bounds));
    }
    return watch.outcome(report, written);
  }

  /** Clears what a command that did not end, or the steps before it, left. */
  private void discard(Supervisor supervisor) {
    close();
    scratch.clear(Helper.Report.NONE);
    supervisor.clearElsewhere();
  }

  private String remedy(Helper.Refusal refusal) {
    String inView =
        scratch instanceof ViewScratch
            ? ". In a private view it runs without root's privileges, and sees only the parts of"
                + " /tmp and /var/tmp that the config names"
            : "";
    return switch (refusal.errno()) {
      case ENOENT -> "check that it exists, and its #! interpreter or loader too" + inView;
      case EACCES -> "check its mode, its folders' and that its disk is not noexec" + inView;
      case ENOEXEC, EBADARCH -> "give it a #! line, or build it for this machine";
      case ETXTBSY -> "let the build that is writing it finish, and try again";
      case EAGAIN -> "use fewer workers, lower limits.processes, or raise ulimit -u";
      default -> "check this user's limits (ulimit -a) and try again";
    };
  }

  /**
   * A helper whose tree has these files, and no others. The first run makes room for them. Where
   * the helper can overwrite them for each run, its view serves all the runs that name the same
   * ones.
   */
  private Helper helperFor(Bounds bounds, Map<String, byte[]> files) {
    if (!laid.isEmpty() && !laid.equals(files.keySet())) {
      dismiss();
    }
    Helper current = helperFor(bounds);
    if (laid.isEmpty()) {
      files.forEach((path, content) -> substitute(path, content, bounds));
      laid = scratch.helperLaysFiles() ? files.keySet() : Set.of();
    }
    return current;
  }

  private Helper helperFor(Bounds bounds) {
    if (helper != null
        && bounds.scratch().bytes() != helpersRoom.bytes()
        && !helper.arguments().equals(scratch.helperArguments(bounds.scratch()))) {
      dismiss();
    }
    helpersRoom = bounds.scratch();
    if (helper == null) {
      List<String> arguments = scratch.helperArguments(helpersRoom);
      scratch.renew();
      Supplier<Helper> spawn = () -> work.helper().start(arguments, inbox);
      try {
        helper = core.isPresent() ? Libc.onCore(core.getAsInt(), spawn) : spawn.get();
      } catch (IOException e) {
        throw new Fault(String.valueOf(e.getMessage()), e);
      }
    }
    return helper;
  }

  /** Lets the helper go without waiting: the kernel takes its time to free a view. */
  private void dismiss() {
    laid = Set.of();
    betweenSteps = false;
    leaving.removeIf(Helper::reapIfGone);
    if (helper != null) {
      helper.hangUp();
      leaving.add(helper);
      helper = null;
    }
  }

  /** Ends the helper. A later run starts a new one. */
  @Override
  public void close() {
    dismiss();
    leaving.forEach(Helper::reap);
    leaving.clear();
  }
}

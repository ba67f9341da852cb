package dev.specsweep.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.specsweep.limits.os.Child;
import dev.specsweep.limits.os.Errno;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The conversation with one helper process. A frame is a type, a 32-bit length and a payload.
 *
 * <p>To the helper: {@code R} starts a run, {@code S} a series of them, and {@code K} stops one.
 * From it: {@code H} says that it is ready, {@code B} that a run takes a fixed port, {@code S}
 * leads the frames of a series, {@code 1} and {@code 2} carry output, {@code P} follows each
 * process that it reaps, {@code D} closes a run, and {@code F} names a step that failed.
 */
final class Helper {
  private static final int HEADER = 5;
  private static final int LARGEST_FRAME = HEADER + (64 << 10);

  /** How long to wait for a message while no sample can fall due. */
  static final Duration PATIENCE = Duration.ofMillis(50);

  /** What the helper has to say. */
  sealed interface Message {}

  /** The helper is ready for a run, or a probe has seen these acts refused. */
  record Hello(Set<Confinement.Act> refused) implements Message {}

  /** The run is about to bind a fixed port, or another address that all runs share. */
  record Bind() implements Message {}

  /**
   * How many runs of a series were started, and how many of those are over. Their frames follow.
   */
  record Series(int begun, int ended) implements Message {}

  /** Some output. The buffer is valid until the next message. */
  record Output(boolean isStderr, ByteBuffer bytes) implements Message {}

  /**
   * The CPU time of all that has been reaped so far, and whether that includes the main process.
   */
  record Progress(Duration reapedCpu, boolean mainEnded) implements Message {}

  /**
   * The end of a run.
   *
   * @param left how many processes were still there
   */
  record Report(
      Ending.Status status,
      Duration user,
      Duration system,
      long peakBytes,
      long written,
      boolean reusable,
      Duration elapsed,
      int left)
      implements Message {
    static final Report NONE =
        new Report(
            new Ending.Exited(0), Duration.ZERO, Duration.ZERO, 0, 0, false, Duration.ZERO, 0);
  }

  /** The system refused a step of building a view or starting a command. */
  static final class Refusal extends Fault {
    private static final long serialVersionUID = 1;

    private final Errno errno;
    private final String reason;

    Refusal(int errno, String reason) {
      super("the helper cannot " + reason + "; check this user's limits (ulimit -a)");
      this.errno = Os.CURRENT.errno(errno);
      this.reason = reason;
    }

    Errno errno() {
      return errno;
    }

    /** Whether the helper's own program is what could not be loaded. */
    boolean isOfTheProgram() {
      return reason.startsWith("start: ") && (errno == Errno.ENOENT || errno == Errno.ENOEXEC);
    }

    String reason() {
      return reason;
    }
  }

  private final Child child;
  private final List<String> arguments;
  private final ByteBuffer inbox;
  private int parentOfRuns;
  private int endedMain;
  private @Nullable Hello hello;

  /** The runs of a series whose frames have not been taken yet. The first so many are over. */
  private final Deque<Invocation> ahead = new ArrayDeque<>();

  private int endedAhead;
  private long nextStart;

  private Helper(Child child, List<String> arguments, ByteBuffer inbox) {
    this.child = child;
    this.arguments = arguments;
    this.inbox = inbox.limit(0);
  }

  /** A buffer for one helper at a time. */
  static ByteBuffer newInbox() {
    return ByteBuffer.allocate(2 * LARGEST_FRAME).order(ByteOrder.nativeOrder());
  }

  static Helper spawn(Path program, List<String> arguments, ByteBuffer inbox) {
    Helper helper;
    try {
      helper = new Helper(Child.spawn(program, arguments), arguments, inbox);
    } catch (Child.Refused e) {
      throw new Refusal(e.errno, "start: " + e.getMessage());
    }
    try {
      // The first message is the greeting; a helper that cannot give it closes the socket.
      while (helper.hello == null) {
        helper.hello = (Hello) helper.next(Duration.ofSeconds(1));
      }
      return helper;
    } catch (RuntimeException e) {
      helper.hangUp();
      helper.reap();
      throw e;
    }
  }

  Set<Confinement.Act> refused() {
    return requireNonNull(hello).refused();
  }

  List<String> arguments() {
    return arguments;
  }

  /** The process below the guards, whose children the runs are; 0 when it is gone. */
  int parentOfRuns() {
    if (parentOfRuns == 0) {
      int pid = child.pid();
      for (int guards = arguments.get(0).equals("view") ? 2 : 1; guards > 0 && pid > 0; guards--) {
        pid =
            ProcessTable.now(arguments.get(0).equals("group"), Optional.empty())
                .read(pid)
                .flatMap(guard -> guard.children().stream().findFirst())
                .orElse(0);
      }
      parentOfRuns = pid;
    }
    return parentOfRuns;
  }

  /** The id that the run's main process had, and that its group still has; 0 until it has ended. */
  int endedMain() {
    return endedMain;
  }

  /** Starts a run, unless a series has. */
  void start(Runner.Command command, Bounds bounds, ScratchSpace scratch, boolean kernelLimitsCpu) {
    endedMain = 0;
    if (ahead.isEmpty()) {
      send(
          'R',
          requests(List.of(), List.of(command), Duration.ZERO, bounds, scratch, kernelLimitsCpu));
    } else if (!ahead.remove().equals(command.invocation())) {
      throw new IllegalStateException("the runs of a series must be taken in their order");
    }
  }

  /**
   * Starts a series, and waits until it is over or its last run has lasted for {@code hold}.
   *
   * @return how many runs were started
   */
  int startSeries(
      List<Runner.Command> commands,
      Duration hold,
      Bounds bounds,
      ScratchSpace scratch,
      boolean kernelLimitsCpu,
      Supervisor supervisor) {
    byte[] requests = requests(scratch.watched(), commands, hold, bounds, scratch, kernelLimitsCpu);
    nextStart = System.nanoTime();
    send('S', requests);
    while (!supervisor.cancelled()) {
      if (next(PATIENCE) instanceof Series series) {
        commands.subList(0, series.begun()).forEach(command -> ahead.add(command.invocation()));
        endedAhead = series.ended();
        return series.begun();
      }
    }
    throw new Cancelled();
  }

  /** Whether a series has started runs that have not been taken yet. */
  boolean isAhead() {
    return !ahead.isEmpty();
  }

  /** Whether the next run is one of a series, and over. */
  boolean nextHasEnded() {
    return endedAhead > 0;
  }

  /**
   * By {@link System#nanoTime}. For a run of a series it is early by the gaps between those before
   * it.
   */
  long nextStart() {
    return ahead.isEmpty() ? System.nanoTime() : nextStart;
  }

  private static byte[] requests(
      List<String> watched,
      List<Runner.Command> commands,
      Duration hold,
      Bounds bounds,
      ScratchSpace scratch,
      boolean kernelLimitsCpu) {
    String common =
        String.join(
            "\0",
            Long.toString(kernelLimitsCpu ? bounds.cpu().toSeconds() + 1 : 0),
            Long.toString(scratch.fileLimit(bounds)),
            Integer.toString(scratch.processLimit(bounds)),
            Integer.toString(scratch.user().map(UserIds::uid).orElse(-1)),
            Integer.toString(scratch.user().map(UserIds::gid).orElse(-1)),
            scratch.ownNetwork() ? "1" : "0",
            Long.toString(hold.toNanos() / 1000));
    StringBuilder words = new StringBuilder(512 * commands.size());
    addAll(words, watched);
    for (Runner.Command command : commands) {
      Invocation run = command.invocation();
      words.append(common).append('\0');
      add(words, command.mustSucceed() ? "1" : "0");
      add(words, run.merged() ? "1" : "0");
      add(words, run.folder());
      add(words, run.input());
      add(words, run.program());
      addAll(words, run.arguments());
      words.append(run.environment().size()).append('\0');
      run.environment()
          .forEach((name, value) -> add(words.append(withoutNul(name)).append('='), value));
      Map<String, byte[]> files = scratch.helperLaysFiles() ? command.files() : Map.of();
      addAll(words, files.keySet());
      words.append(files.size()).append('\0');
      files.values().forEach(content -> words.append(content.length).append('\0'));
      files.values().forEach(content -> words.append(OsText.decode(content)));
    }
    return OsText.encode(words.toString());
  }

  private static void addAll(StringBuilder words, Collection<String> list) {
    words.append(list.size()).append('\0');
    list.forEach(word -> add(words, word));
  }

  private static void add(StringBuilder words, String word) {
    words.append(withoutNul(word)).append('\0');
  }

  private static String withoutNul(String word) {
    if (word.indexOf('\0') >= 0) {
      throw new Fault("a command or its environment holds a NUL character; remove it");
    }
    return word;
  }

  /** Asks for the run's processes to be killed. Its report follows. */
  void stop() {
    send('K', new byte[0]);
  }

  private void send(char type, byte[] payload) {
    ByteBuffer frame = ByteBuffer.allocate(HEADER + payload.length).order(ByteOrder.nativeOrder());
    if (!child.write(frame.put((byte) type).putInt(payload.length).put(payload).array())) {
      throw new HelperLost();
    }
  }

  /** Whether the helper has said something that has not been taken yet. */
  boolean hasNews() {
    return inbox.hasRemaining() || child.awaitInput(Duration.ZERO);
  }

  /** The next message, or null if none is whole after one wait. */
  @Nullable Message next(Duration patience) {
    if (!holdsFrame() && child.awaitInput(patience)) {
      boolean open = child.read(inbox.compact());
      inbox.flip();
      if (!open) {
        throw new HelperLost();
      }
    }
    if (!holdsFrame()) {
      return null;
    }
    byte type = inbox.get();
    int length = inbox.getInt();
    ByteBuffer payload = inbox.slice(inbox.position(), length).order(ByteOrder.nativeOrder());
    inbox.position(inbox.position() + length);
    Message message = decode(type, payload);
    if (endedAhead > 0 && message instanceof Report report) {
      endedAhead--;
      nextStart += report.elapsed().toNanos();
    }
    return message;
  }

  private boolean holdsFrame() {
    return inbox.remaining() >= HEADER
        && inbox.remaining() - HEADER >= inbox.getInt(inbox.position() + 1);
  }

  private Message decode(byte type, ByteBuffer payload) {
    return switch (type) {
      case 'H' ->
          new Hello(
              Stream.of(Confinement.Act.values())
                  .filter(act -> payload.hasRemaining() && payload.get() != 0)
                  .collect(toSet()));
      case 'B' -> new Bind();
      case 'S' -> new Series((int) payload.getLong(), (int) payload.getLong());
      case '1', '2' -> new Output(type == '2', payload);
      case 'P' -> {
        Duration reapedCpu = micros(payload);
        endedMain = (int) payload.getLong();
        yield new Progress(reapedCpu, endedMain != 0);
      }
      case 'D' ->
          new Report(
              status(payload.getLong()),
              micros(payload),
              micros(payload),
              payload.getLong(),
              payload.getLong(),
              payload.getLong() != 0,
              micros(payload),
              (int) payload.getLong());
      case 'F' -> {
        String[] parts = UTF_8.decode(payload).toString().split(" ", 2);
        throw new Refusal(Integer.parseInt(parts[0]), parts[1]);
      }
      default -> throw new IllegalStateException("unknown frame type " + type);
    };
  }

  private static Duration micros(ByteBuffer payload) {
    return Duration.ofNanos(payload.getLong() * 1000);
  }

  private static Ending.Status status(long raw) {
    if (raw < 0) {
      throw new Fault(
          "a run changed its user and could not be stopped; end it by hand, and skip that spec");
    }
    int signal = (int) raw & 0x7f;
    return signal == 0 ? new Ending.Exited((int) (raw >> 8) & 0xff) : new Ending.Signalled(signal);
  }

  /** Closes the socket, at which the helper kills what is below it and exits. */
  void hangUp() {
    child.hangUp();
  }

  boolean reapIfGone() {
    return child.reap(false);
  }

  void reap() {
    child.reap(true);
  }
}

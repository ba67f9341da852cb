package dev.specsweep.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.specsweep.limits.os.Child;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conversation with one helper process. A frame is a type, a 32-bit length and a payload.
 *
 * <p>To the helper: {@code R} starts a run, and {@code K} stops it. From it: {@code H} says that it
 * is ready, {@code 1} and {@code 2} carry output, {@code P} follows each process that it reaps,
 * {@code D} closes a run, and {@code F} names a step that failed.
 */
final class Helper {
  private static final int HEADER = 5;
  private static final int LARGEST_FRAME = HEADER + (64 << 10);

  /** What the helper has to say. */
  sealed interface Message {}

  /** The helper is ready for a run. */
  record Hello() implements Message {}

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

    private final int errno;
    private final String reason;

    Refusal(int errno, String reason) {
      super("the helper cannot " + reason + "; check this user's limits (ulimit -a)");
      this.errno = errno;
      this.reason = reason;
    }

    int errno() {
      return errno;
    }

    /** Whether the helper's own program is what could not be loaded. */
    boolean isOfTheProgram() {
      return reason.startsWith("start: ") && (errno == Libc.ENOENT || errno == Libc.ENOEXEC);
    }

    String reason() {
      return reason;
    }
  }

  private final Child child;
  private final List<String> arguments;
  private final ByteBuffer inbox;
  private int parentOfRuns;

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
      while (helper.next(Duration.ofSeconds(1)) == null) {
        // The first message is the greeting; a helper that cannot give it closes the socket.
      }
      return helper;
    } catch (RuntimeException e) {
      helper.hangUp();
      helper.reap();
      throw e;
    }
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
            arguments.get(0).equals("group")
                ? PortableTree.firstChild(pid)
                : ProcTree.firstChild(pid);
      }
      parentOfRuns = pid;
    }
    return parentOfRuns;
  }

  void start(Invocation invocation, Bounds bounds, ScratchSpace scratch, boolean kernelLimitsCpu) {
    List<String> words = new ArrayList<>();
    words.add(Long.toString(kernelLimitsCpu ? bounds.cpu().toSeconds() + 1 : 0));
    words.add(Long.toString(scratch.fileLimit(bounds)));
    words.add(Integer.toString(scratch.processLimit(bounds)));
    words.add(Integer.toString(scratch.user().map(UserIds::uid).orElse(-1)));
    words.add(Integer.toString(scratch.user().map(UserIds::gid).orElse(-1)));
    words.add(scratch.ownNetwork() ? "1" : "0");
    words.add(invocation.folder());
    words.add(invocation.input());
    words.add(invocation.program());
    words.add(Integer.toString(invocation.arguments().size()));
    words.addAll(invocation.arguments());
    words.add(Integer.toString(invocation.environment().size()));
    invocation.environment().forEach((name, value) -> words.add(name + "=" + value));
    for (String word : words) {
      if (word.indexOf('\0') >= 0) {
        throw new Fault("a command or its environment holds a NUL character; remove it");
      }
    }
    words.add("");
    send('R', OsText.encode(String.join("\0", words)));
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
    return decode(type, payload);
  }

  private boolean holdsFrame() {
    return inbox.remaining() >= HEADER
        && inbox.remaining() - HEADER >= inbox.getInt(inbox.position() + 1);
  }

  private static Message decode(byte type, ByteBuffer payload) {
    return switch (type) {
      case 'H' -> new Hello();
      case '1', '2' -> new Output(type == '2', payload);
      case 'P' -> new Progress(micros(payload), payload.getLong() != 0);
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

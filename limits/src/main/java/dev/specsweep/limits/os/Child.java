package dev.specsweep.limits.os;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A process started with {@code posix_spawn}, with a socket as its descriptor 0. */
public final class Child {
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;

  private static final int SHUT_RDWR = 2;
  private static final int WNOHANG = 1;
  private static final int POLLIN = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? 1 << 16 : 1;

  private final int pid;
  private final int socket;
  private final Memory buffer = new Memory(64 << 10);
  private final ByteBuffer received = buffer.getByteBuffer(0, buffer.size());
  private final Memory awaited = new Memory(2 * Integer.BYTES);

  private Child(int pid, int socket) {
    this.pid = pid;
    this.socket = socket;
    awaited.write(0, new int[] {socket, POLLIN}, 0, 2);
  }

  /** Starts a program with an empty environment. */
  public static Child spawn(Path program, List<String> arguments) throws Refused {
    int[] ends = new int[2];
    int type = SOCK_STREAM | Os.CURRENT.socketCloseOnExec;
    if (Libc.socketpair(AF_UNIX, type, 0, ends) != 0) {
      throw new Refused(Native.getLastError());
    }
    List<String> words = new ArrayList<>(List.of("specsweep-helper"));
    words.addAll(arguments);
    int[] pid = new int[1];
    int error;
    try (Memory actions = new Memory(256);
        Memory argv = vector(words);
        Memory envp = vector(List.of())) {
      Libc.posix_spawn_file_actions_init(actions);
      Libc.posix_spawn_file_actions_adddup2(actions, ends[1], 0);
      error =
          Libc.posix_spawn(pid, OsText.terminated(OsText.of(program)), actions, null, argv, envp);
      Libc.posix_spawn_file_actions_destroy(actions);
    }
    Libc.close(ends[1]);
    if (error != 0) {
      Libc.close(ends[0]);
      throw new Refused(error);
    }
    return new Child(pid[0], ends[0]);
  }

  /** The system refused to start the program. */
  public static final class Refused extends IOException {
    private static final long serialVersionUID = 1;
    public final int errno;

    Refused(int errno) {
      super(Libc.strerror(errno));
      this.errno = errno;
    }
  }

  /** A NULL-terminated array of C strings, with the strings behind it in the same block. */
  private static Memory vector(List<String> words) {
    List<byte[]> strings = words.stream().map(OsText::terminated).toList();
    long offset = (strings.size() + 1L) * Native.POINTER_SIZE;
    Memory block = new Memory(offset + strings.stream().mapToLong(bytes -> bytes.length).sum());
    block.clear();
    for (int i = 0; i < strings.size(); i++) {
      byte[] string = strings.get(i);
      block.write(offset, string, 0, string.length);
      block.setPointer((long) i * Native.POINTER_SIZE, block.share(offset));
      offset += string.length;
    }
    return block;
  }

  public int pid() {
    return pid;
  }

  /** Waits until there is something to read, or the other end has closed. */
  public boolean awaitInput(Duration patience) {
    int millis = (int) ((patience.toNanos() + 999_999) / 1_000_000);
    return Libc.poll(awaited, 1, millis) > 0;
  }

  /** Reads what is there into a heap buffer. False when the other end has closed. */
  public boolean read(ByteBuffer into) {
    int count = Libc.read(socket, buffer, Math.min(received.capacity(), into.remaining()));
    if (count <= 0) {
      return count < 0 && Errno.last() == Errno.EINTR;
    }
    received.get(0, into.array(), into.arrayOffset() + into.position(), count);
    into.position(into.position() + count);
    return true;
  }

  /** Writes all the bytes. False when the other end has closed. */
  public boolean write(byte[] bytes) {
    for (byte[] rest = bytes; rest.length > 0; ) {
      int count = Libc.write(socket, rest, rest.length);
      if (count < 0 && Errno.last() != Errno.EINTR) {
        return false;
      }
      rest = Arrays.copyOfRange(rest, Math.max(0, count), rest.length);
    }
    return true;
  }

  /**
   * Ends the conversation, even if a process that is just being started holds a copy of the socket.
   */
  public void hangUp() {
    Libc.shutdown(socket, SHUT_RDWR);
    Libc.close(socket);
    buffer.close();
    awaited.close();
  }

  /** Collects the process if it has ended, and says whether it has. */
  public boolean reap(boolean wait) {
    int result;
    do {
      result = Libc.waitpid(pid, new int[1], wait ? 0 : WNOHANG);
    } while (result < 0 && Errno.last() == Errno.EINTR);
    return result != 0;
  }
}

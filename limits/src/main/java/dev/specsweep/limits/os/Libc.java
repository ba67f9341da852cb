package dev.specsweep.limits.os;

import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The C library's calls that the JDK does not offer. Opening a work folder loads them. */
public final class Libc {

  private static volatile boolean loaded;
  private static int pageSize;

  private Libc() {}

  /** Has JNA unpack its library into a folder that allows programs, and binds the calls. */
  public static synchronized void load(Path folder) {
    if (loaded) {
      return;
    }
    System.setProperty("jna.tmpdir", folder.toString());
    if (System.getProperty("jna.platform.library.path") == null) {
      // Otherwise JNA runs ldconfig to find libraries, and the C library needs no finding.
      System.setProperty("jna.platform.library.path", "");
    }
    Native.register(Libc.class, Platform.C_LIBRARY_NAME);
    pageSize = getpagesize();
    loaded = true;
  }

  static boolean isLoaded() {
    return loaded;
  }

  public static int pageSize() {
    return pageSize;
  }

  /** This process's own user and group. */
  public static UserIds ownIds() {
    return new UserIds(geteuid(), getegid());
  }

  public static boolean isRoot() {
    return geteuid() == 0;
  }

  /** The load average of the last minute; negative where there is none. */
  public static double loadAverage() {
    double[] averages = new double[1];
    return getloadavg(averages, 1) == 1 ? averages[0] : -1;
  }

  /** The CPU time of all threads of a Linux process, or 0 when it is gone. */
  public static long processCpuNanos(int pid) {
    int clock = (~pid << 3) | 2; // What clock_getcpuclockid computes.
    ByteBuffer time = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    if (clock_gettime(clock, time.array()) != 0) {
      return 0;
    }
    return nextLong(time) * 1_000_000_000 + nextLong(time);
  }

  /** Reads a C {@code long}. */
  public static long nextLong(ByteBuffer buffer) {
    return Native.LONG_SIZE == Long.BYTES ? buffer.getLong() : buffer.getInt();
  }

  /** Linux's own calls, which other systems cannot bind. */
  private static final class Linux {
    static {
      Native.register(Linux.class, Platform.C_LIBRARY_NAME);
    }

    static native int setfsuid(int uid);

    static native int setfsgid(int gid);

    static native int sched_getaffinity(int pid, NativeLong size, byte[] mask);

    static native int sched_setaffinity(int pid, NativeLong size, byte[] mask);
  }

  /** Reads something with this thread's access to files changed to a user's. Only root can. */
  public static long readingAs(UserIds user, LongSupplier reading) {
    int gid = Linux.setfsgid(user.gid());
    int uid = Linux.setfsuid(user.uid());
    try {
      return reading.getAsLong();
    } finally {
      Linux.setfsuid(uid);
      Linux.setfsgid(gid);
    }
  }

  /** Does something with this thread on one core, which a process that it starts inherits. */
  public static <T> T onCore(int core, Supplier<T> work) throws IOException {
    byte[] before = new byte[1024];
    NativeLong size = new NativeLong(before.length);
    if (Os.CURRENT != Os.LINUX
        || Linux.sched_getaffinity(0, size, before) != 0
        || core < 0
        || !BitSet.valueOf(before).get(core)) {
      throw new IOException(
          "cannot pin to core " + core + "; this process may use " + BitSet.valueOf(before));
    }
    byte[] one = new byte[before.length];
    one[core / Byte.SIZE] = (byte) (1 << (core % Byte.SIZE));
    Linux.sched_setaffinity(0, size, one);
    try {
      return work.get();
    } finally {
      Linux.sched_setaffinity(0, size, before);
    }
  }

  /** The user with this name or number. */
  public static Optional<UserIds> findUser(String user) {
    boolean numeric = user.matches("\\d{1,9}");
    Pointer entry = numeric ? getpwuid(Integer.parseInt(user)) : getpwnam(OsText.terminated(user));
    if (entry == null) {
      return numeric
          ? Optional.of(new UserIds(Integer.parseInt(user), Integer.parseInt(user)))
          : Optional.empty();
    }
    long ids = 2L * Native.POINTER_SIZE;
    return Optional.of(new UserIds(entry.getInt(ids), entry.getInt(ids + Integer.BYTES)));
  }

  static native int socketpair(int domain, int type, int protocol, int[] ends);

  static native int posix_spawn_file_actions_init(Pointer actions);

  static native int posix_spawn_file_actions_adddup2(Pointer actions, int from, int to);

  static native int posix_spawn_file_actions_destroy(Pointer actions);

  static native int posix_spawn(
      int[] pid,
      byte[] path,
      Pointer actions,
      @Nullable Pointer attributes,
      Pointer argv,
      Pointer envp);

  public static native int kill(int pid, int signal);

  private static native int getloadavg(double[] averages, int count);

  static native int waitpid(int pid, int[] status, int options);

  // JNA converts a NativeLong by reflection, so the calls of every run take their sizes as ints.
  static native int poll(Pointer descriptors, int count, int millis);

  public static native int read(int descriptor, Pointer into, int count);

  static native int write(int descriptor, byte[] bytes, int count);

  static native int shutdown(int descriptor, int how);

  public static native int open(byte[] path, int flags);

  public static native int close(int descriptor);

  static native String strerror(int errno);

  private static native int clock_gettime(int clock, byte[] time);

  private static native int getpagesize();

  private static native int geteuid();

  private static native int getegid();

  private static native @Nullable Pointer getpwnam(byte[] name);

  private static native @Nullable Pointer getpwuid(int uid);
}

package dev.specsweep.sweep.os;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.Os;
import dev.specsweep.record.host.CpuTime;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This process's CPU time, terminal and signals. A work folder must be open, as it loads JNA. */
public final class OwnProcess {
  static {
    Native.register(OwnProcess.class, Platform.C_LIBRARY_NAME);
  }

  private OwnProcess() {}

  public static CpuTime ownCpu() {
    return cpu(0);
  }

  /** The CPU time of all that this process has reaped. */
  public static CpuTime childrenCpu() {
    return cpu(-1);
  }

  private static CpuTime cpu(int who) {
    ByteBuffer usage = ByteBuffer.allocate(256).order(ByteOrder.nativeOrder());
    getrusage(who, usage.array());
    return new CpuTime(nextTimeval(usage), nextTimeval(usage));
  }

  private static Duration nextTimeval(ByteBuffer buffer) {
    return Duration.ofSeconds(Libc.nextLong(buffer), 1000L * (int) Libc.nextLong(buffer));
  }

  /** Whether a file is this process's stdout or stderr. */
  public static boolean printsTo(Path file) {
    // macOS may give /dev/fd a device of its own.
    String identity = Os.CURRENT == Os.MACOS ? "unix:ino" : "unix:ino,dev";
    try {
      Map<String, Object> its = Files.readAttributes(file, identity);
      return its.equals(Files.readAttributes(Path.of("/dev/fd/1"), identity))
          || its.equals(Files.readAttributes(Path.of("/dev/fd/2"), identity));
    } catch (IOException e) {
      return false;
    }
  }

  /** The width of the terminal on a descriptor, or 80. */
  public static int terminalColumns(int descriptor) {
    short[] size = new short[4];
    Object[] arguments = {descriptor, new NativeLong(Os.CURRENT.getWindowSize), size};
    // ioctl is variadic after two arguments, which JNA takes in the upper bits of the call flags.
    Function.getFunction(Platform.C_LIBRARY_NAME, "ioctl", 2 << 7).invokeInt(arguments);
    return size[1] > 0 ? size[1] : 80;
  }

  /**
   * Whether stdin is a terminal that this process may read. The kernel stops a job that does so in
   * the background.
   */
  public static boolean hasKeyboard() {
    return tcgetpgrp(0) == getpgrp();
  }

  /**
   * Does something while Ctrl-C does not end this process. A child that is already running still
   * gets it.
   */
  public static <T> T ignoringInterrupts(Supplier<T> work) {
    int sigint = 2;
    byte[] before = new byte[512];
    sigaction(sigint, null, before);
    signal(sigint, Pointer.createConstant(1)); // SIG_IGN
    try {
      return work.get();
    } finally {
      sigaction(sigint, before, null);
    }
  }

  private static native int tcgetpgrp(int descriptor);

  private static native int getpgrp();

  private static native int getrusage(int who, byte[] usage);

  private static native int sigaction(
      int signal, byte @Nullable [] action, byte @Nullable [] before);

  private static native Pointer signal(int signal, Pointer handler);
}

package dev.specsweep.sweep.os;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.record.host.CpuTime;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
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

  /** The width of the terminal on a descriptor, or 80. */
  public static int terminalColumns(int descriptor) {
    short[] size = new short[4];
    Object[] arguments = {
      descriptor, new NativeLong(Platform.isLinux() ? 0x5413 : 0x40087468), size
    };
    // ioctl is variadic after two arguments, which JNA takes in the upper bits of the call flags.
    Function.getFunction(Platform.C_LIBRARY_NAME, "ioctl", 2 << 7).invokeInt(arguments);
    return size[1] > 0 ? size[1] : 80;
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

  private static native int getrusage(int who, byte[] usage);

  private static native int sigaction(
      int signal, byte @Nullable [] action, byte @Nullable [] before);

  private static native Pointer signal(int signal, Pointer handler);
}

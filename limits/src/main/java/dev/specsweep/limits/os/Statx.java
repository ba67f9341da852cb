package dev.specsweep.limits.os;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * What Linux's {@code statx} says of a file. The JDK gives a change time only through a map of
 * boxed values, which costs several times the call itself.
 */
final class Statx {
  static final int HERE = -100;

  private static final int NO_FOLLOW = 0x100;
  private static final int NO_AUTOMOUNT = 0x800;

  /** Type, mode, links, user, group, both times, inode and size. */
  private static final int WANTED = 0x3df;

  private static final long MOST_SECONDS = Long.MAX_VALUE / 1_000_000_000 - 1;

  private static final class Calls {
    static final boolean BOUND = bind();

    private static boolean bind() {
      if (Os.CURRENT != Os.LINUX || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
        return false;
      }
      try {
        Native.register(Calls.class, Platform.C_LIBRARY_NAME);
        return true;
      } catch (UnsatisfiedLinkError olderLibrary) {
        return false;
      }
    }

    static native int statx(int folder, byte[] name, int flags, int mask, long[] into);
  }

  private Statx() {}

  private static boolean isAvailable() {
    return Libc.isLoaded() && Calls.BOUND;
  }

  /**
   * A descriptor from which names are looked up without a walk of the folder's path; negative if
   * there is none.
   */
  static int openFolder(String path) {
    return isAvailable() ? Libc.open(OsText.terminated(path + "/."), Os.LINUX.closeOnExec) : -1;
  }

  /** Null if the call fails or is not there, and then the JDK must answer, or say why it cannot. */
  static @Nullable FileStamp of(int folder, String name, boolean follow) {
    long[] words = new long[32];
    if (!isAvailable()
        || Calls.statx(
                folder,
                OsText.terminated(name),
                NO_AUTOMOUNT | (follow ? 0 : NO_FOLLOW),
                WANTED,
                words)
            != 0
        || (words[0] & WANTED) != WANTED
        || Math.abs(words[14]) > MOST_SECONDS) {
      return null;
    }
    int mode = (int) (words[3] >> 32) & 0xffff;
    return new FileStamp(mode, words[5], words[4], nanos(words, 14), nanos(words, 12));
  }

  private static long nanos(long[] words, int at) {
    return words[at] * 1_000_000_000 + (int) words[at + 1];
  }
}

package dev.specsweep.sweep.os;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Linux's notices of changes in folders. The kernel queues a notice before the write returns, so
 * once a run has ended, {@link #drain} knows all that it changed. The JDK's WatchService delivers
 * from another thread, and cannot promise that.
 */
public final class Inotify implements AutoCloseable {
  private static final int NONBLOCK_AND_CLOEXEC = 0x800 | 0x80000;

  /** Modify, attrib, close-write, moved from and to, create, delete, delete-self and move-self. */
  private static final int CHANGES = 0x2 | 0x4 | 0x8 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800;

  private static final int CLOSED_AFTER_WRITING = 0x8;
  private static final int MOVED_TO_OR_CREATED = 0x80 | 0x100;

  /** Those two, moved from and delete; and nothing of a file that has no name. */
  private static final int ENTRIES =
      CLOSED_AFTER_WRITING | MOVED_TO_OR_CREATED | 0x40 | 0x200 | 0x4000000;

  private static final int OVERFLOW = 0x4000;
  private static final int IGNORED = 0x8000;

  private final int descriptor;
  private final Memory buffer = new Memory(64 << 10);
  private final Map<Integer, String> folders = new HashMap<>();

  /** What happened to an entry. */
  public enum Change {
    MADE,
    WRITTEN,
    OTHER
  }

  /** Takes a notice. The entry's name is empty for the folder itself. */
  public interface Listener {
    void changed(String folder, String entry, Change change);
  }

  private static final class Calls {
    static {
      Native.register(Calls.class, Platform.C_LIBRARY_NAME);
    }

    static native int inotify_init1(int flags);

    static native int inotify_add_watch(int descriptor, byte[] path, int mask);
  }

  private Inotify(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Empty when this host has none to give. */
  public static Optional<Inotify> open() {
    int descriptor = Os.CURRENT == Os.LINUX ? Calls.inotify_init1(NONBLOCK_AND_CLOEXEC) : -1;
    return descriptor < 0 ? Optional.empty() : Optional.of(new Inotify(descriptor));
  }

  /** How many watches a user may have, over all of their programs. */
  public static long watchLimit() {
    return ProcFiles.number(ProcFiles.read("/proc/sys/fs/inotify/max_user_watches"), "").orElse(0);
  }

  /**
   * Watches a file, or a folder and its entries, under a name. False when the watches are used up.
   */
  public boolean watch(Path folder, String name) {
    return watch(folder, name, CHANGES);
  }

  /** The same, only for entries that are made, removed, or closed after a write. */
  public void watchEntries(Path folder, String name) {
    watch(folder, name, ENTRIES);
  }

  private boolean watch(Path folder, String name, int mask) {
    int watch = Calls.inotify_add_watch(descriptor, OsText.terminated(OsText.of(folder)), mask);
    folders.put(watch, name);
    return watch >= 0;
  }

  /** Gives what changed since the last call. False when notices were lost. */
  public boolean drain(Listener listener) {
    boolean whole = true;
    for (int size; (size = Libc.read(descriptor, buffer, (int) buffer.size())) > 0; ) {
      for (int at = 0; at < size; at += 16 + buffer.getInt(at + 12)) {
        int mask = buffer.getInt(at + 4);
        String folder = folders.get(buffer.getInt(at));
        if ((mask & OVERFLOW) != 0) {
          whole = false;
        } else if ((mask & IGNORED) != 0) {
          folders.remove(buffer.getInt(at));
        } else if (folder != null) {
          byte[] padded = buffer.getByteArray(at + 16, buffer.getInt(at + 12));
          listener.changed(
              folder,
              OsText.decode(padded).replace("\0", ""),
              (mask & MOVED_TO_OR_CREATED) != 0
                  ? Change.MADE
                  : (mask & CLOSED_AFTER_WRITING) != 0 ? Change.WRITTEN : Change.OTHER);
        }
      }
    }
    return whole;
  }

  @Override
  public void close() {
    Libc.close(descriptor);
    buffer.close();
  }
}

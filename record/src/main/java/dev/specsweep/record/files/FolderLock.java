package dev.specsweep.record.files;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.specsweep.limits.os.Errno;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** An advisory lock on a folder itself, which leaves no file and ends with the process. */
public final class FolderLock implements AutoCloseable {
  private static final int LOCK_SH = 1;
  private static final int LOCK_EX = 2;
  private static final int LOCK_NB = 4;

  private final int descriptor;

  static {
    Native.register(FolderLock.class, Platform.C_LIBRARY_NAME);
  }

  private FolderLock(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Empty when another process holds it. A file system without locks refuses nobody. */
  public static Optional<FolderLock> tryLock(Path folder, boolean exclusive) {

    int descriptor = Libc.open(OsText.terminated(OsText.of(folder)), Os.CURRENT.closeOnExec);
    if (flock(descriptor, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0
        && Errno.last() == Errno.EAGAIN) {
      Libc.close(descriptor);
      return Optional.empty();
    }
    return Optional.of(new FolderLock(descriptor));
  }

  /**
   * The same, after a wait of up to a second. A holder that was killed as it started a child leaves
   * the lock to that child, until its exec is done.
   */
  public static Optional<FolderLock> tryPatiently(Path folder, boolean exclusive) {
    Optional<FolderLock> lock = tryLock(folder, exclusive);
    for (int tries = 0; lock.isEmpty() && tries < 100; tries++) {
      LockSupport.parkNanos(10_000_000);
      lock = tryLock(folder, exclusive);
    }
    return lock;
  }

  private static native int flock(int descriptor, int operation);

  @Override
  public void close() {
    Libc.close(descriptor);
  }
}

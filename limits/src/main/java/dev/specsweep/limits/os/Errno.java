package dev.specsweep.limits.os;

import com.sun.jna.Native;

/** The errors that callers tell apart. {@link Os} has their numbers. */
public enum Errno {
  ENOENT,
  EINTR,
  ENOEXEC,
  EACCES,
  ETXTBSY,
  EAGAIN,
  EOPNOTSUPP,
  /** macOS's answer to a program for another processor. */
  EBADARCH,
  OTHER;

  /** That of this thread's last call through JNA. */
  public static Errno last() {
    return Os.CURRENT.errno(Native.getLastError());
  }
}

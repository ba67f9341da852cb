package dev.specsweep.limits.os;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The numbers that differ between systems. {@code OsTest} holds them against each system's own
 * headers.
 */
public enum Os {
  LINUX(0x80000, 0x80000, 0x5413, Map.of(11, Errno.EAGAIN, 95, Errno.EOPNOTSUPP)),
  MACOS(0x1000000, 0, 0x40087468, Map.of(35, Errno.EAGAIN, 86, Errno.EBADARCH)),
  /** The BSDs, which agree with each other on no flag for closing on exec. */
  OTHER(0, 0, 0x40087468, Map.of(35, Errno.EAGAIN));

  public static final Os CURRENT =
      switch (System.getProperty("os.name")) {
        case "Linux" -> LINUX;
        case "Mac OS X" -> MACOS;
        default -> OTHER;
      };

  private static final String LINUX_SIGNALS =
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP"
          + " TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
  private static final String BSD_SIGNALS =
      "HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM URG STOP TSTP CONT CHLD"
          + " TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH INFO USR1 USR2";

  /** {@code O_CLOEXEC}, or 0. */
  public final int closeOnExec;

  /** {@code SOCK_CLOEXEC}, or 0. */
  public final int socketCloseOnExec;

  /** {@code TIOCGWINSZ}. */
  public final int getWindowSize;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<Integer, Errno> ownErrors;

  Os(int closeOnExec, int socketCloseOnExec, int getWindowSize, Map<Integer, Errno> ownErrors) {
    this.closeOnExec = closeOnExec;
    this.socketCloseOnExec = socketCloseOnExec;
    this.getWindowSize = getWindowSize;
    this.ownErrors = ownErrors;
  }

  public Errno errno(int number) {
    return switch (number) {
      case 2 -> Errno.ENOENT;
      case 4 -> Errno.EINTR;
      case 8 -> Errno.ENOEXEC;
      case 13 -> Errno.EACCES;
      case 26 -> Errno.ETXTBSY;
      default -> ownErrors.getOrDefault(number, Errno.OTHER);
    };
  }

  /** The names of the signals from 1 on, less their "SIG". */
  public List<String> signals() {
    return List.of((this == LINUX ? LINUX_SIGNALS : BSD_SIGNALS).split(" ", -1));
  }

  /**
   * The locale that runs get. Older macOS has no C.UTF-8, and would read text as ASCII under it.
   */
  public String locale() {
    return this == MACOS && !Files.exists(Path.of("/usr/share/locale/C.UTF-8"))
        ? "en_US.UTF-8"
        : "C.UTF-8";
  }
}

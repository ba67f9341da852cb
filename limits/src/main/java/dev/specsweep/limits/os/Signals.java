package dev.specsweep.limits.os;

import java.util.List;

/** Signal numbers and their names. */
public final class Signals {
  public static final int KILL = 9;
  public static final int XCPU = 24;
  public static final int XFSZ = 25;

  private static final List<String> NAMES = Os.CURRENT.signals();

  private Signals() {}

  /** Whether an exit status is one that a shell makes of a signal. */
  public static boolean isShellCode(int status) {
    return status > 128 && status < 160;
  }

  /** As in {@code SIGSEGV}, or {@code SIG40} for one without a name. */
  public static String name(int number) {
    return "SIG"
        + (number >= 1 && number <= NAMES.size()
            ? NAMES.get(number - 1)
            : Integer.toString(number));
  }
}

package dev.specsweep.limits.os;

/** Signal numbers and their names. */
public final class Signals {
  public static final int KILL = 9;
  public static final int XCPU = 24;
  public static final int XFSZ = 25;

  private static final String LINUX =
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP"
          + " TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
  private static final String BSD =
      "HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM URG STOP TSTP CONT CHLD"
          + " TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH INFO USR1 USR2";
  private static final String[] NAMES =
      ("Linux".equals(System.getProperty("os.name")) ? LINUX : BSD).split(" ", -1);

  private Signals() {}

  /** Whether an exit status is one that a shell makes of a signal. */
  public static boolean isShellCode(int status) {
    return status > 128 && status < 160;
  }

  /** As in {@code SIGSEGV}, or {@code SIG40} for one without a name. */
  public static String name(int number) {
    return "SIG"
        + (number >= 1 && number <= NAMES.length ? NAMES[number - 1] : Integer.toString(number));
  }
}

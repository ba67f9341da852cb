package dev.specsweep.sweep.cli;

/** The exit codes. */
final class Exit {
  static final int DONE = 0;
  static final int FINDING = 1;
  static final int NO_ANSWER = 2;
  static final int EXEC_BOUND = 124;
  static final int EXEC_FAULT = 125;

  /** Not a code: the JVM is already exiting, with the one of the signal that it got. */
  static final int INTERRUPTED = -1;

  private Exit() {}

  static int of(boolean passed) {
    return passed ? DONE : FINDING;
  }
}

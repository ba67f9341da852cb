package dev.specsweep.sweep;

/** Busy loops that end with their workspace. */
final class Load {
  /** Marks the tests that start them, which run with no other test beside them. */
  static final String TAG = "load";

  private Load() {}

  /** Each leads its own group, or the scheduler would give them all one share between them. */
  static void start(Workspace ws) {
    Needs.programs("setsid");
    for (int i = 0; i < 4 * Runtime.getRuntime().availableProcessors(); i++) {
      ws.start("ulimit -t 300; exec setsid sh -c 'while :; do :; done'");
    }
  }
}

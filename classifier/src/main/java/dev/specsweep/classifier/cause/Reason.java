package dev.specsweep.classifier.cause;

/**
 * The kinds of cause, each with its own data. An {@code error} is the subject's error line, or
 * empty.
 */
public sealed interface Reason {
  /** The row is a match. */
  record None() implements Reason {}

  /** A compared stream differs in so many lines. */
  sealed interface WrongOutput extends Reason {
    Channel channel();

    int lines();
  }

  /** Wrong output, with the first two lines that differ. */
  record Output(Channel channel, int lines, Quote got, Quote want) implements WrongOutput {}

  /** Wrong output, where clipping or masking left only part of the two quotes. */
  record CutOutput(Channel channel, int lines, String rest) implements WrongOutput {}

  /** Wrong output, which is the sidecar's but for what editors and git change unasked. */
  record SidecarForm(Channel channel, int lines, String difference) implements WrongOutput {}

  /** The exit status differs. */
  record Status(int got, int want, String error) implements Reason {}

  /** A spec that checks itself says that it failed. */
  record Failed(String message) implements Reason {}

  /** The subject died of a signal, or gave up. */
  record Aborted(String how, String error) implements Reason {}

  /** The subject exceeded a bound, or was killed. */
  record Stopped(String bound) implements Reason {}

  /** The reference gave no answer to compare with. */
  record Reference(String what) implements Reason {}

  /** The host cannot give the spec something that it needs. */
  record Lacks(String what) implements Reason {}

  /** Any other reason, such as the one that the config gives for a skip. */
  record Stated(String text) implements Reason {}

  /** One line of output, without its line feed. */
  record Quote(String text, Form form) {
    public static final Quote NOTHING = new Quote("", Form.NOTHING);

    /** Whether there was a line, and how it ended. */
    public enum Form {
      LINE,
      NO_NEWLINE,
      NOTHING
    }
  }
}

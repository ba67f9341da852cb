package dev.specsweep.classifier.cause;

import java.util.OptionalInt;

/**
 * Why a row has its verdict.
 *
 * @param scenario the one that decided the row; empty if the spec has only one, or all agree
 * @param step the one that ended the run, unless that was its last
 */
public record Cause(String scenario, String step, Reason reason) {
  /** What a step may be called, so that its name can be read back from a cause. */
  public static final String STEP_NAME = "[\\w.+-]{1,40}";

  public static final Cause NONE = of(new Reason.None());

  public Cause(String scenario, Reason reason) {
    this(scenario, "", reason);
  }

  public Cause inStep(String name) {
    return new Cause(scenario, name, reason);
  }

  public static Cause of(Reason reason) {
    return new Cause("", reason);
  }

  /** The cause as a record holds it, before escaping. */
  public String text() {
    return CauseWriter.write(this);
  }

  /** How many lines of output differ, if that is the reason. */
  public OptionalInt differingLines() {
    return reason instanceof Reason.WrongOutput output
        ? OptionalInt.of(output.lines())
        : OptionalInt.empty();
  }
}

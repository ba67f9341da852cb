package dev.specsweep.classifier.cause;

import java.util.OptionalInt;

/**
 * Why a row has its verdict.
 *
 * @param scenario the one that decided the row; empty if the spec has only one, or all agree
 */
public record Cause(String scenario, Reason reason) {
  public static final Cause NONE = of(new Reason.None());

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

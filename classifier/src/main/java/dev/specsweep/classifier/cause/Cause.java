package dev.specsweep.classifier.cause;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * Why a row has its verdict.
 *
 * @param scenario the one that decided the row; empty if the spec has only one, or all agree
 * @param step the one that ended the run, unless that was its last
 */
public record Cause(String scenario, String step, Reason reason) {
  /** What a step may be called, so that its name can be read back from a cause. */
  public static final String STEP_NAME = "[\\w.+-]{1,40}";

  public static final String SCENARIO_NAME = "[\\w.+=-]{1,40}";

  /** The scenario of a cause or a place: one of the spec's own, its format's, or both. */
  public static final String SCENARIO = SCENARIO_NAME + "(?:/[a-z]+)?";

  /** What the steps that are a spec's own commands are called, before their numbers. */
  public static final String RUN_LINE = "run-";

  /** How an error ends that names a line of the spec. */
  public static final Pattern LINE = Pattern.compile(" \\(line (\\d{1,9})\\)$");

  public static final Cause NONE = of(new Reason.None());

  public Cause(String scenario, Reason reason) {
    this(scenario, "", reason);
  }

  public Cause inStep(String name) {
    return new Cause(scenario, name, reason);
  }

  /** The number of the spec's own command that failed, or 0. */
  public int runLine() {
    return step.matches(RUN_LINE + "\\d{1,9}")
        ? Integer.parseInt(step.substring(RUN_LINE.length()))
        : 0;
  }

  /** This cause less that number, which says where a bug struck and not which bug it is. */
  public Cause onAnyRunLine() {
    return runLine() == 0 ? this : inStep("");
  }

  public static Cause of(Reason reason) {
    return new Cause("", reason);
  }

  /** The cause as a record holds it, before escaping. */
  public String text() {
    return CauseWriter.write(this);
  }

  /** The line of the spec that its error names. */
  public Optional<Integer> line() {
    return LINE.matcher(text()).results().findFirst().map(line -> Integer.valueOf(line.group(1)));
  }

  /** How many lines of output differ, if that is the reason. */
  public OptionalInt differingLines() {
    return reason instanceof Reason.WrongOutput output
        ? OptionalInt.of(output.lines())
        : OptionalInt.empty();
  }
}

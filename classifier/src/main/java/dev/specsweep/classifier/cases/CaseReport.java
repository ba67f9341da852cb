package dev.specsweep.classifier.cases;

import java.util.List;

/**
 * What one run said of its cases.
 *
 * @param end whether it got to its end
 */
public record CaseReport(List<Case> cases, End end) {
  /** How a case went. One that only failed because its own cases did has no failure of its own. */
  public enum State {
    PASSED,
    FAILED,
    FAILED_BELOW,
    SKIPPED,
    PASSED_TODO
  }

  /**
   * One case, as it was reported.
   *
   * @param name empty if it has only its number
   * @param number 0 if it has none but its place
   * @param message why it failed or was skipped
   */
  public record Case(String name, int number, State state, String message) {
    boolean failed() {
      return state == State.FAILED || state == State.FAILED_BELOW;
    }

    boolean skipped() {
      return state == State.SKIPPED || state == State.PASSED_TODO;
    }
  }

  /** What the report itself says of the run's end. */
  public sealed interface End {}

  /** It says nothing. */
  public record Unstated() implements End {}

  /** The run finished. If it has no case, it may say why. */
  public record Finished(String reason) implements End {}

  /** The run did not finish. If it gave up by itself, it may say why. */
  public record Unfinished(String how, String reason) implements End {}
}

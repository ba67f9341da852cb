package dev.specsweep.sweep.command.doctor;

/** One thing that the doctor looked at. */
public record Diagnosis(String name, Diagnosis.State state, String detail) {
  /** How it went. Only a failure changes the exit code. */
  public enum State {
    OK,
    WARN,
    FAIL
  }

  static Diagnosis of(String name, boolean passed, String detail) {
    return new Diagnosis(name, passed ? State.OK : State.FAIL, detail);
  }
}

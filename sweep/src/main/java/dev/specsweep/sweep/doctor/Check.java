package dev.specsweep.sweep.doctor;

/** One thing that the doctor looked at. */
public record Check(String name, Check.State state, String detail) {
  /** How it went. Only a failure changes the exit code. */
  public enum State {
    OK,
    WARN,
    FAIL
  }

  static Check of(String name, boolean passed, String detail) {
    return new Check(name, passed ? State.OK : State.FAIL, detail);
  }
}

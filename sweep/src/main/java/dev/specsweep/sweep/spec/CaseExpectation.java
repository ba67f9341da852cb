package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.RequiredEnding;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a case, or the sections of a spec, say that the subject must do.
 *
 * @param skip the reason not to run it
 * @param known the reason why it fails
 */
public record CaseExpectation(
    Optional<Output> stdout,
    Optional<Output> stderr,
    OptionalInt exit,
    Optional<RequiredEnding> want,
    Optional<String> skip,
    Optional<String> known) {
  public static final CaseExpectation NONE = skipping(Optional.empty());

  /** A wanted stream, and how to read it. */
  public record Output(Kind kind, String text) {
    public static final Output ANY = new Output(Kind.ANY, "");

    static Output loose(String text) {
      return new Output(Kind.WITH_WILDCARDS, text);
    }
  }

  /** How a wanted text is read. */
  public enum Kind {
    WITH_WILDCARDS,
    EXACT,
    PATTERN,
    ANY
  }

  static CaseExpectation skipping(Optional<String> reason) {
    return new CaseExpectation(
        Optional.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        Optional.empty(),
        reason,
        Optional.empty());
  }

  /** All of stderr, if that is stated. */
  public Optional<String> stderrText() {
    return stderr.filter(it -> it.kind != Kind.ANY).map(Output::text);
  }

  public boolean statesOutput() {
    return stdout.isPresent() || stderrText().isPresent() || exit.isPresent();
  }

  /**
   * This expectation, with another's where it is silent. A want compares no output, so those two do
   * not mix.
   */
  CaseExpectation or(CaseExpectation other) {
    CaseExpectation output = want.isPresent() ? NONE : other;
    return new CaseExpectation(
        stdout.or(output::stdout),
        stderr.or(output::stderr),
        exit.isPresent() ? exit : output.exit,
        statesOutput() ? want : want.or(other::want),
        skip.or(other::skip),
        known.or(other::known));
  }
}

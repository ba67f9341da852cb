package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import java.util.List;
import java.util.Optional;

/**
 * What a case, or the sections of a spec, say that the subject must do.
 *
 * @param directives all but those that are part of {@link SplitCase.Input}, and its tags
 */
public record CaseExpectation(
    Optional<Output> stdout, Optional<Output> stderr, Directives directives) {
  public static final CaseExpectation NONE =
      new CaseExpectation(Optional.empty(), Optional.empty(), Directives.NONE);

  public CaseExpectation {
    directives = directives.without(Directive.ARGS, Directive.ENV, Directive.TAGS);
  }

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

  static CaseExpectation skipping(String reason) {
    return new CaseExpectation(
        Optional.empty(), Optional.empty(), Directives.NONE.then(Directive.SKIP, reason));
  }

  public List<Integer> exit() {
    return directives.list(Directive.EXIT);
  }

  public Optional<RequiredEnding> want() {
    return directives.get(Directive.WANT);
  }

  public Optional<String> skip() {
    return directives.reason(Directive.SKIP);
  }

  /** All of stderr, if that is stated. */
  public Optional<String> stderrText() {
    return stderr.filter(it -> it.kind != Kind.ANY).map(Output::text);
  }

  public boolean statesOutput() {
    return stdout.isPresent() || stderrText().isPresent() || !exit().isEmpty();
  }

  /** Refuses a want that would hide its answer, with a message for the user. */
  CaseExpectation checked() {
    if (want().isPresent() && statesOutput()) {
      throw new IllegalArgumentException(
          "\"want\" compares no output, so \"stdout\", \"stderr\" and \"exit\" would be ignored; give either it or those");
    }
    return this;
  }

  /**
   * This expectation, with another's where it is silent. A want compares no output, so those two do
   * not mix.
   */
  CaseExpectation or(CaseExpectation other) {
    CaseExpectation output = want().isPresent() ? NONE : other;
    Directives theirs =
        want().isPresent()
            ? other.directives.without(Directive.EXIT)
            : statesOutput() ? other.directives.without(Directive.WANT) : other.directives;
    return new CaseExpectation(
        stdout.or(output::stdout), stderr.or(output::stderr), theirs.then(directives));
  }
}

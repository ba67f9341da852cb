package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.sweep.spec.SplitCase;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Finds the sidecars that ask for something else than their specs state. */
record Contradictions(Sidecars sidecars, CompareRules rules) {
  /**
   * A line for each such sidecar of a spec. Where it has none, what is wanted is what is stated.
   */
  Stream<String> in(Expect.Stated spec) {
    SplitCase.Demand demand = Expect.demand(spec.spec(), spec.files());
    Comments comments = spec.comments();
    Expectation commented = comments.expectation();
    Expectation wanted = spec.wanted();
    Stream.Builder<String> extensions = Stream.builder();
    Optional<String> stdout =
        comments.stdoutSources().isEmpty() ? Optional.empty() : Optional.of(commented.stdout());
    if (!isSame(wanted.stdout(), demand.stdout().or(() -> stdout).orElse(wanted.stdout()))) {
      extensions.add(sidecars.stdout());
    }
    if (!commented.stderr().stream().allMatch(line -> isAskedFor(line, wanted.stderr()))) {
      extensions.add(sidecars.stderr());
    }
    OptionalInt exit =
        comments.exitSource().isEmpty() ? OptionalInt.empty() : OptionalInt.of(commented.exit());
    if (wanted.exit() != demand.exit().orElse(exit.orElse(wanted.exit()))) {
      extensions.add(sidecars.exit());
    }
    return extensions
        .build()
        .map(extension -> Sidecars.name(spec.spec(), extension, spec.files()))
        .map(file -> Escapes.escape(file) + ", for " + spec.spec());
  }

  /** A blessed sidecar has been masked, and what a spec states has not. */
  private boolean isSame(String sidecar, String stated) {
    String normal = rules.normal(Channel.STDOUT, stated);
    return sidecar.equals(normal) || rules.normal(Channel.STDOUT, sidecar).equals(normal);
  }

  /**
   * A pattern agrees with a comment if it matches the comment's text, or spells out a line with it.
   */
  private boolean isAskedFor(Expectation.Line comment, List<Expectation.Line> patterns) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                pattern.test().test(comment.description())
                    || pattern.test().test(rules.mask(comment.description()))
                    || comment.test().test(pattern.description().replaceAll("\\\\(.)", "$1")));
  }
}

package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.sweep.spec.CaseExpectation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the sidecars that ask for something else than their specs state. */
record Contradictions(Sidecars sidecars, CompareRules rules) {
  /** A spec's sidecars of that kind. Where it has none, what is wanted is what is stated. */
  Stream<String> in(StatedRun spec) {
    CaseExpectation expectation = Expect.expectation(spec.spec(), spec.files());
    Comments comments = spec.comments();
    Expectation wanted = spec.wanted();
    Stream.Builder<List<String>> places = Stream.builder();
    Optional<String> stdout =
        expectation
            .stdout()
            .filter(it -> it.kind() != CaseExpectation.Kind.ANY)
            .map(CaseExpectation.Output::text)
            .or(comments::stdoutText);
    if (stdout.isPresent()
        && wanted.stdout().stream().noneMatch(saved -> isSame(saved.text(), stdout.get()))) {
      places.add(sidecars.stdout);
    }
    Stream<Expectation.Line> stderr =
        Stream.concat(
            comments.stderrLines().stream(),
            Lines.nonBlank(expectation.stderrText().orElse("")).stream()
                .map(Expectation.Line::exactly));
    List<Expectation.Line> asked =
        wanted.stderr().isEmpty()
            ? wanted.stderrLines()
            : Lines.nonBlank(wanted.stderr().get(0).text()).stream()
                .map(Expectation.Line::exactly)
                .toList();
    if (!stderr.allMatch(line -> isAskedFor(line, asked))) {
      places.add(wanted.stderr().isEmpty() ? sidecars.stderr : sidecars.wholeStderr);
    }
    List<Integer> exit = expectation.exit().isEmpty() ? comments.status() : expectation.exit();
    if (!exit.isEmpty() && !exit.containsAll(wanted.exit())) {
      places.add(sidecars.exit);
    }
    return places.build().flatMap(some -> Sidecars.found(spec.spec(), some, spec.files()).stream());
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
                    || pattern.test().test(rules.mask(Channel.STDERR, comment.description()))
                    || comment.test().test(pattern.description().replaceAll("\\\\(.)", "$1")));
  }
}

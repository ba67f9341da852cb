package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.classifier.text.JsonValues;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.sweep.format.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a row is shown with. See {@link Result}. */
record Explanation(Optional<Transcript> expected, List<String> unmet) {
  static final Explanation NONE = new Explanation(Optional.empty(), List.of());

  static Explanation of(
      Judgement row, Scenario scenario, List<RunResult> runs, Classifier classifier) {
    Optional<Transcript> subject = side(runs, false);
    if (subject.isEmpty()) {
      return NONE;
    }
    Transcript got = subject.get();
    CompareRules rules = classifier.rules();
    Optional<Transcript> reference = side(runs, true);
    Optional<Transcript> expected =
        scenario
            .expected(got, rules)
            .or(
                () ->
                    reference
                        .filter(run -> !rules.leeway().equals(Leeway.NONE))
                        .map(run -> rules.beside(run, got)));
    List<String> unmet =
        new ArrayList<>(row.isMatch() ? List.of() : scenario.unmet(got, classifier));
    if (row.where().has(Where.Aspect.STDOUT)
        && rules.isJson(Channel.STDOUT)
        && rules.leeway().order() == Leeway.Order.EXACT) {
      expected
          .or(() -> reference)
          .ifPresent(
              wanted ->
                  unmet.addAll(
                      JsonValues.differences(
                          rules.normal(Channel.STDOUT, got.stdout()),
                          rules.normal(Channel.STDOUT, wanted.stdout()))));
    }
    if (rules.judge().isPresent()
        && !row.where().isEmpty()
        && !row.where().has(Where.Aspect.STDOUT)) {
      expected =
          expected
              .or(() -> reference)
              .map(
                  wanted ->
                      Transcript.of(
                          wanted.ending(),
                          "",
                          rules.channels(),
                          channel ->
                              rules.normal(
                                  channel,
                                  (channel == Channel.STDOUT ? got : wanted).text(channel))));
    }
    return new Explanation(expected, unmet);
  }

  private static Optional<Transcript> side(List<RunResult> runs, boolean reference) {
    return runs.stream()
        .filter(run -> run.by().isReference() == reference)
        .map(RunResult::transcript)
        .findFirst();
  }
}

package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Bounds;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.reduce.Signature;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a program fails, as far as that can be told without reducing it.
 *
 * @param row the program's, or that of a case that it reported
 * @param kind the same for all programs that may have the same bug
 * @param named whether the subject says what is wrong in words of its own, which then tell this bug
 *     from others
 */
record Symptom(SpecId row, Judgement judgement, String kind, boolean named) {
  /**
   * The symptom of a result, if it is a failure.
   *
   * @param helpers the words of the suite's helpers. An assertion that fails in these says nothing
   *     of the bug
   */
  static Optional<Symptom> of(Result result, Set<String> helpers) {
    SpecId row = result.firstFailure();
    Judgement judgement = result.unmasked(row);
    if (!isFailure(result, row, judgement.verdict())) {
      return Optional.empty();
    }

    String message = messageOf(row, judgement);
    Set<String> own = CauseShape.words(CauseShape.of(judgement.cause()));
    own.removeAll(CauseShape.words(outlineOf(judgement)));
    own.retainAll(CauseShape.words(message));
    own.retainAll(wordsOf(result.subject()));
    Stream.of(helpers, wordsOf(result.reference()), CauseShape.words(result.job().text()))
        .forEach(words -> own.removeIf(words::contains));
    return Optional.of(
        new Symptom(
            row, judgement, own.isEmpty() ? outlineOf(judgement) : message, !own.isEmpty()));
  }

  private static boolean isFailure(Result result, SpecId row, Verdict verdict) {
    Optional<RunResult> reference = result.reference();
    return switch (verdict) {
      case MATCH, SKIP -> false;
      // Only a reference shows that a program should have got to its last line.
      case CRASH ->
          reference.isPresent() || !outlineOf(result.unmasked(row)).endsWith(Classifier.UNFINISHED);
      // Two sides that both reject a program agree, whatever they say.
      case DIFF ->
          reference.isPresent()
              && (row.isCase()
                  || result.subjectSucceeded()
                  || reference.get().transcript().succeeded());
      // Only a reference that is well within the same bound shows that the program is not to blame.
      case SLOW, STOPPED ->
          reference.filter(run -> isWellWithin(result.job().settings().bounds(), run)).isPresent();
    };
  }

  private static boolean isWellWithin(Bounds bounds, RunResult run) {
    return run.transcript().succeeded()
        && Stream.of(Bound.values())
            .allMatch(bound -> bounds.share(bound, run.outcome().usage()) < 0.25);
  }

  private static Set<String> wordsOf(Optional<RunResult> run) {
    return run.map(RunResult::transcript)
        .map(said -> CauseShape.words(said.stdout() + "\n" + said.stderr()))
        .orElse(Set.of());
  }

  private static String messageOf(SpecId row, Judgement judgement) {
    return judgement.verdict()
        + " "
        + Signature.placesIn(row).matcher(CauseShape.kindOf(judgement.cause())).replaceAll("@");
  }

  private static String outlineOf(Judgement judgement) {
    return judgement.verdict() + " " + CauseShape.outlineOf(judgement.cause());
  }

  /** The kinds that a row of the record may be of. */
  static Stream<String> kindsOf(Row row) {
    return Stream.of(messageOf(row.spec(), row.judgement()), outlineOf(row.judgement())).distinct();
  }

  /** Whether the subject passed a bound, which takes long to show. */
  boolean isBound() {
    return judgement.verdict().isBound();
  }
}

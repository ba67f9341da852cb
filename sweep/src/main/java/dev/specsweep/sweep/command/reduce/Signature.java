package dev.specsweep.sweep.command.reduce;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.error.FatalReport;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What counts as the same difference. It holds neither a spec's name nor a place in it.
 *
 * @param cause as much of the row's as a {@link Detail} keeps
 * @param warnings the kinds that the steps before the last print, on either side
 */
public record Signature(
    Verdict verdict,
    String cause,
    Optional<End> subject,
    Optional<End> reference,
    Set<String> warnings) {
  private static final Pattern WARNING = Pattern.compile("(?i)\\bwarning\\b.*");

  /** How much of a cause counts. */
  enum Detail {
    /** The lines or the message that a DIFF names. A crash's numbers never count. */
    VALUES,
    /** Its kind, so that values may change as the spec shrinks. */
    KIND,
    /** Nothing, for where nothing says what a smaller spec should print. */
    NONE
  }

  /**
   * How one side's run ended.
   *
   * @param report a sanitizer's. One that appears on the reference's side shows undefined behaviour
   * @param error the kind of its error line, if it failed
   */
  record End(String step, String ending, String report, String error) {}

  /** The signature of one of a result's rows. */
  static Signature of(Result result, SpecId row, Detail detail) {
    Classifier classifier = result.classifier();
    Pattern place = placesIn(row);
    Function<Cause, String> kind = cause -> place.matcher(CauseShape.kindOf(cause)).replaceAll("@");
    Function<String, String> lineKind =
        line -> kind.apply(Cause.of(new Reason.Status(1, 0, classifier.redactor().cause(line))));
    boolean isReported = !row.equals(result.spec());
    Function<RunResult, End> end =
        run ->
            new End(
                Cause.NONE.inStep(run.transcript().failedStep()).onAnyRunLine().step(),
                run.outcome().ending().toString(),
                FatalReport.in(classifier.rules().errorsOf(run.transcript()))
                    .map(lineKind)
                    .orElse(""),
                run.transcript().succeeded() || isReported
                    ? ""
                    : lineKind.apply(classifier.errorLine(run.transcript())));
    Judgement judgement = result.unmasked(row);
    Cause cause = withoutCount(judgement.cause().onAnyRunLine());
    // The status of a run that reports cases counts those that fail, and the others are to be cut.
    return new Signature(
        judgement.verdict(),
        detail == Detail.VALUES && judgement.verdict() == Verdict.DIFF
            ? place.matcher(cause.text()).replaceAll("@")
            : detail == Detail.NONE ? "" : kind.apply(cause),
        result.subject().filter(run -> !isReported).map(end),
        result.reference().map(end),
        result.evidence().stream()
            .flatMap(run -> run.steps().stream())
            .flatMap(step -> WARNING.matcher(step.warnings()).results())
            .map(warning -> lineKind.apply(warning.group()))
            .collect(Collectors.toSet()));
  }

  /** Each cut moves the lines and columns that messages name. */
  public static Pattern placesIn(SpecId row) {
    return Pattern.compile(
        "(?:"
            + Pattern.quote(row.file().substring(row.file().lastIndexOf('/') + 1))
            + "(?:[\"']?[:(] ?\\d+)?|\\b(?i:line|col|column|offset|position):? ?\\d+"
            + "|(?<=\\[|\\bat )\\d+:\\d+)(?:[:,]\\d+)*");
  }

  /** The count takes in the later differences, which are to be cut. */
  private static Cause withoutCount(Cause cause) {
    Reason reason = cause.reason();
    if (reason instanceof Reason.Output output) {
      reason = new Reason.Output(output.channel(), 1, output.got(), output.want());
    } else if (reason instanceof Reason.CutOutput output) {
      reason = new Reason.CutOutput(output.channel(), 1, output.rest());
    }
    return new Cause(cause.scenario(), cause.step(), reason);
  }

  /** Whether the two rows say the same, however the runs ended. */
  boolean hasRowOf(Signature other) {
    return verdict == other.verdict && cause.equals(other.cause);
  }

  /**
   * A cut that draws a new warning from a compiler has most likely left a program that means
   * nothing.
   */
  boolean admits(Signature candidate) {
    return hasRowOf(candidate)
        && subject.equals(candidate.subject)
        && reference.equals(candidate.reference)
        && warnings.containsAll(candidate.warnings);
  }
}

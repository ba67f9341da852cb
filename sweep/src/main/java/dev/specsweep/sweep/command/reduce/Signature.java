package dev.specsweep.sweep.command.reduce;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.error.FatalReport;
import dev.specsweep.limits.Ending;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a candidate must have in common with the spec.
 *
 * @param kind the cause's, less the values that change as the spec shrinks
 * @param warnings the kinds that the steps before the last print, on either side
 */
record Signature(
    Verdict verdict,
    String kind,
    Optional<End> subject,
    Optional<End> reference,
    Set<String> warnings) {
  private static final Pattern WARNING = Pattern.compile("(?i)\\bwarning\\b.*");

  /**
   * How one side's run ended.
   *
   * @param report a sanitizer's. One that appears on the reference's side shows undefined behaviour
   * @param error the kind of its error line, if it failed
   */
  record End(String step, Ending ending, String report, String error) {}

  /**
   * The signature of one of a result's rows.
   *
   * @param byCause false where nothing says what a smaller spec should print, so that its cause
   *     means little
   */
  static Signature of(Result result, SpecId row, Classifier classifier, boolean byCause) {
    // A sanitizer names the line of a compiled spec, and that moves with each cut.
    Pattern ownLine =
        Pattern.compile(
            "("
                + Pattern.quote(row.file().substring(row.file().lastIndexOf('/') + 1))
                + ")(?::\\d+)+");
    Function<Cause, String> kind =
        cause -> ownLine.matcher(CauseShape.kindOf(cause)).replaceAll("$1");
    Function<String, String> lineKind =
        line -> kind.apply(Cause.of(new Reason.Status(1, 0, classifier.redactor().cause(line))));
    boolean isReported = !row.equals(result.spec());
    Function<Run, End> end =
        run ->
            new End(
                run.transcript().failedStep(),
                run.outcome().ending(),
                FatalReport.in(run.transcript().stderr()).map(lineKind).orElse(""),
                run.transcript().succeeded() || isReported
                    ? ""
                    : lineKind.apply(classifier.errorLine(run.transcript())));
    // The status of a run that reports cases counts those that fail, and the others are to be cut.
    return new Signature(
        result.rowOf(row).verdict(),
        byCause ? kind.apply(result.rowOf(row).cause()) : "",
        result.subject().filter(run -> !isReported).map(end),
        result.reference().map(end),
        result.evidence().stream()
            .flatMap(run -> run.steps().stream())
            .flatMap(step -> WARNING.matcher(step.warnings()).results())
            .map(warning -> lineKind.apply(warning.group()))
            .collect(Collectors.toSet()));
  }

  /**
   * A cut that draws a new warning from a compiler has most likely left a program that means
   * nothing.
   */
  boolean admits(Signature candidate) {
    return warnings.containsAll(candidate.warnings)
        && equals(
            new Signature(
                candidate.verdict,
                candidate.kind,
                candidate.subject,
                candidate.reference,
                warnings));
  }
}

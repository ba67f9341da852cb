package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.error.ErrorLine;
import dev.specsweep.classifier.error.FatalReport;
import dev.specsweep.classifier.error.InternalFailure;
import dev.specsweep.classifier.error.SourceLines;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.match.Fit;
import dev.specsweep.classifier.text.Encodings;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.classifier.text.SavedForm;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Alignment;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.os.Signals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * The verdict table. Its methods are the table's lines, in order.
 *
 * @param spec the path by which the runs' output names their spec
 * @param lineInFile gives the line of its file that a line of the spec comes from
 * @param judge gives the judge's objection to a stdout and the wanted one, if it has any. An empty
 *     text names no cause
 */
public record Classifier(
    CompareRules rules,
    Redactor redactor,
    String spec,
    IntUnaryOperator lineInFile,
    BiFunction<String, String, Optional<String>> judge) {
  public static final String UNFINISHED = "aborted without the finished line";

  public Classifier(CompareRules rules, Redactor redactor) {
    this(rules, redactor, "{spec}", IntUnaryOperator.identity(), (got, want) -> Optional.of(""));
  }

  public Classifier forSpec(String path, IntUnaryOperator lines) {
    return new Classifier(rules, redactor, path, lines, judge);
  }

  public Classifier withRules(CompareRules other) {
    return new Classifier(other, redactor, spec, lineInFile, judge);
  }

  public Classifier asking(BiFunction<String, String, Optional<String>> other) {
    return new Classifier(rules, redactor, spec, lineInFile, other);
  }

  /** This classifier, with the config's masks alone. */
  public Classifier withoutTraces() {
    return withRules(rules.withoutTraces());
  }

  /**
   * A judgement with its cause made fit for the record, and so equal to the one that is read back.
   */
  public Judgement judgement(Verdict verdict, Cause cause) {
    String text = cause.text();
    boolean keepsLines =
        cause.reason() instanceof Reason.WrongOutput && SourceLines.areSeveralIn(text);
    return Judgement.parse(
        verdict, redactor.cause(keepsLines ? text : SourceLines.without(text, spec)));
  }

  public Judgement judgement(Verdict verdict, Reason reason) {
    return judgement(verdict, Cause.of(reason));
  }

  /** The same, for a run that a step may have ended early. */
  private Judgement judgement(Verdict verdict, Reason reason, Transcript run) {
    return judgement(verdict, Cause.of(reason).inStep(run.failedStep()));
  }

  /** A DIFF that lies in one step. */
  Judgement inStep(String step, Judgement differs) {
    return step.isEmpty()
        ? differs
        : judgement(differs.verdict(), differs.cause().inStep(step)).at(differs.where());
  }

  /** The row of a subject that skips a spec or a case. */
  public Judgement skipped(String reason) {
    return judgement(
        Verdict.SKIP,
        new Reason.Stated(
            Judgement.SUBJECT_SKIPS + (reason.isBlank() ? "" : ": " + reason.strip())));
  }

  public Judgement differs(Reason reason, Where where) {
    return judgement(Verdict.DIFF, reason).at(where);
  }

  /** The verdict, if the reference's run alone decides it. The subject then need not run. */
  public Optional<Judgement> byReference(Transcript reference) {
    Optional<String> stop = stop(reference.ending());
    if (stop.isPresent()) {
      return Optional.of(judgement(Verdict.STOPPED, new Reason.Reference(stop.get()), reference));
    }
    return abort(reference)
        .or(() -> rules.empty().flatMap(reference::firstLine).map(line -> "tested nothing"))
        .map(why -> judgement(Verdict.SKIP, new Reason.Reference(why), reference));
  }

  /**
   * The verdict on a subject's run.
   *
   * @param wanted the reference's run, or what the spec expects: a fatal report there excuses the
   *     subject's
   * @param answer judges a subject that was neither stopped nor crashed
   */
  public Judgement bySubject(
      Transcript subject, Supplier<Transcript> wanted, Supplier<Judgement> answer) {
    return bySubject(subject, wanted, "", answer);
  }

  /** The same, where a step before the last is meant to fail. */
  Judgement bySubject(
      Transcript subject,
      Supplier<Transcript> wanted,
      String failingStep,
      Supplier<Judgement> answer) {
    Judgement row = byEnding(subject, wanted, failingStep, answer);
    if (!rules.reports() || !mayHideACrash(row)) {
      return row;
    }
    return byReport(subject, wanted)
        .or(
            () ->
                InternalFailure.in(
                        subject::text,
                        !subject.succeeded(),
                        () -> wanted.get().stdout() + wanted.get().stderr())
                    .map(
                        report ->
                            judgement(
                                Verdict.CRASH, new Reason.Aborted("aborted", report), subject)))
        .orElse(row);
  }

  /** A row that already tells of a death keeps its cause. */
  private static boolean mayHideACrash(Judgement row) {
    return row.isMatch() || row.verdict() == Verdict.DIFF || row.verdict() == Verdict.SKIP;
  }

  /**
   * A row, or a CRASH if the run's status is one that a shell makes of a signal, and is not the
   * wanted one.
   */
  public Judgement unlessSignalled(Judgement row, Transcript subject, int wantedStatus) {
    int status = subject.ending().status().shellCode();
    if (!Signals.isShellCode(status) || status == wantedStatus || !mayHideACrash(row)) {
      return row;
    }
    String how = Signals.name(status - 128) + " behind a shell";
    return judgement(Verdict.CRASH, new Reason.Aborted(how, errorLine(subject)), subject);
  }

  private Judgement byEnding(
      Transcript subject,
      Supplier<Transcript> wanted,
      String failingStep,
      Supplier<Judgement> answer) {
    Optional<String> stop = stop(subject.ending());
    if (stop.isPresent()) {
      return judgement(
          stop.get().equals(Bound.CPU.label()) ? Verdict.SLOW : Verdict.STOPPED,
          new Reason.Stopped(stop.get()),
          subject);
    }
    Optional<Judgement> reported = byReport(subject, wanted);
    if (reported.isPresent()) {
      return reported.get();
    }
    Optional<UserPattern.Match> skip =
        rules
            .skipped()
            .filter(pattern -> subject.ending() instanceof Ending.Exited)
            .flatMap(pattern -> subject.firstLine(pattern).flatMap(pattern::first));
    if (skip.isPresent()) {
      return skipped(skip.get().groups().stream().findFirst().orElse(""));
    }
    Optional<String> abort = abort(subject);
    if (abort.isPresent()) {
      return judgement(Verdict.CRASH, new Reason.Aborted(abort.get(), errorLine(subject)), subject);
    }
    if (subject.endedEarly() && !subject.failedStep().equals(failingStep)) {
      return inStep(
          subject.failedStep(),
          differs(
              new Reason.Status(
                  subject.ending().status().shellCode(), 0, anyErrorLine(subject, "")),
              Where.of(Where.Aspect.STEP)));
    }
    return answer.get();
  }

  private Optional<Judgement> byReport(Transcript subject, Supplier<Transcript> wanted) {
    Optional<String> report =
        rules.reports() ? FatalReport.in(rules.errorsOf(subject)) : Optional.empty();
    if (report.isEmpty() || FatalReport.in(rules.errorsOf(wanted.get())).isPresent()) {
      return Optional.empty();
    }
    String how =
        subject.ending() instanceof Ending.Signalled signal ? signal.toString() : "aborted";
    if (how.equals("SIGABRT") && FatalReport.isFromMacOs(subject.stderr())) {
      how = "aborted";
    }
    return Optional.of(judgement(Verdict.CRASH, new Reason.Aborted(how, report.get()), subject));
  }

  /** The verdict on the subject, given a reference's run that did not decide it alone. */
  public Judgement judgeSubject(Transcript reference, Transcript subject) {
    String step = reference.failedStep();
    return bySubject(
        subject,
        () -> reference,
        step,
        () ->
            step.equals(subject.failedStep())
                ? inStepUnlessMatch(step, compare(reference, subject))
                : accepted(step, "the reference fails"));
  }

  public Judgement inStepUnlessMatch(String step, Judgement row) {
    return row.isMatch() ? row : inStep(step, row);
  }

  /** The DIFF for a spec that a step should have refused. */
  Judgement accepted(String step, String why) {
    return inStep(
        step, differs(new Reason.Failed("accepted, where " + why), Where.of(Where.Aspect.EXIT)));
  }

  private Judgement compare(Transcript reference, Transcript subject) {
    List<Judgement> streams = new ArrayList<>();
    boolean silent = true;
    for (Channel channel : rules.channels()) {
      if (rules.streams().contains(channel)) {
        String want = rules.normal(channel, reference.text(channel));
        String got =
            subject.text(channel).equals(reference.text(channel))
                ? want
                : rules.normal(channel, subject.text(channel));
        streamDiffers(
                channel, got, List.of(rules.fit(channel, ExpectedText.exactly(want), got)), false)
            .ifPresent(streams::add);
        silent &= want.isEmpty();
      }
    }
    int wanted = reference.ending().status().shellCode();
    Judgement judgement = combine(streams, subject, wanted, reference.stdout());
    if (!judgement.isMatch()) {
      return judgement;
    }
    Optional<String> missing = reference.couldNotLoad();
    if (missing.isPresent()) {
      return judgement(
          Verdict.SKIP,
          new Reason.Stated(Judgement.BOTH_FAILED + ": cannot load " + missing.get()));
    }
    if (silent
        && reference.succeeded()
        && !rules.files().isEmpty()
        && reference.files().isEmpty()) {
      return judgement(Verdict.SKIP, new Reason.Reference("tested nothing"));
    }
    return silent && !reference.endedEarly() && wanted != 0 && !subject.succeeded()
        ? judgement(Verdict.SKIP, new Reason.Stated(Judgement.BOTH_FAILED))
        : judgement;
  }

  /** The row of a subject that exited by itself, given how its streams differ. */
  Judgement combine(
      List<Judgement> streams, Transcript subject, int wantedStatus, String wantedStdout) {
    Judgement row = byStreamsAndStatus(streams, subject, wantedStatus, wantedStdout);
    // Otherwise the row names the status, or the config says that it means nothing.
    boolean passesForAnEnd =
        rules.finished().isPresent()
            || (rules.exit() == CompareRules.Exit.ZERO && wantedStatus != 0);
    return passesForAnEnd ? unlessSignalled(row, subject, wantedStatus) : row;
  }

  private Judgement byStreamsAndStatus(
      List<Judgement> streams, Transcript subject, int wantedStatus, String wantedStdout) {
    int status = subject.ending().status().shellCode();
    boolean statusAgrees = rules.exit().agree(status, wantedStatus);
    if (streams.isEmpty() && statusAgrees) {
      return Judgement.MATCH;
    }
    Where where =
        streams.stream()
            .map(Judgement::where)
            .reduce(Where.NONE, Where::plus)
            .plus(statusAgrees ? Where.NONE : Where.of(Where.Aspect.EXIT));
    boolean diedOfAnError = !statusAgrees && status != 0;
    if (!streams.isEmpty() && !diedOfAnError) {
      return streams.get(0).at(where);
    }
    return differs(
        new Reason.Status(
            status,
            wantedStatus,
            diedOfAnError ? anyErrorLine(subject, wantedStdout) : errorLine(subject)),
        where);
  }

  /** The error line, also of an interpreter that prints its errors on stdout. */
  public String anyErrorLine(Transcript run, String wantedStdout) {
    String error = errorLine(run);
    return error.isEmpty()
        ? new ErrorLine(spec, lineInFile)
            .inOutput(
                masked(Channel.STDOUT, run.stdout()), rules.mask(Channel.STDOUT, wantedStdout))
        : error;
  }

  /**
   * The DIFF of a stream that fits none of the wanted texts, and that the judge does not accept.
   *
   * @param fits the closest first
   * @param saved whether the wanted texts are files, which an editor may have changed
   */
  Optional<Judgement> streamDiffers(Channel channel, String got, List<Fit> fits, boolean saved) {
    Fit closest = fits.get(0);
    if (closest.isEqual()) {
      return Optional.empty();
    }
    List<String> objections = new ArrayList<>();
    for (Fit fit : channel == Channel.STDOUT && rules.judge().isPresent() ? fits : List.<Fit>of()) {
      Optional<String> objection = judge.apply(got, fit.want());
      if (objection.isEmpty()) {
        return Optional.empty();
      }
      objections.add(objection.get());
    }
    if (closest.refused()) {
      return Optional.of(
          differs(
              new Reason.Failed(channel.label() + " is too large to match under these rules"),
              Where.of(Where.Aspect.FAILS)));
    }
    Judgement row =
        saved
            ? sidecarDiffers(channel, closest.got(), closest.want())
            : textsDiffer(channel, closest.got(), closest.want());
    return Optional.of(
        objections.isEmpty() || objections.get(0).isBlank()
            ? row
            : differs(new Reason.Failed(objections.get(0)), row.where()));
  }

  private Judgement textsDiffer(Channel channel, String got, String want) {
    Difference.FirstLines first = Difference.FirstLines.of(got, want);
    Alignment alignment = new Alignment(want, got);
    return linesDiffer(channel, alignment.count(), first, Where.of(channel, alignment));
  }

  private Judgement sidecarDiffers(Channel channel, String got, String saved) {
    Judgement row = textsDiffer(channel, got, saved);
    Optional<String> encoding = Encodings.wide(saved);
    if (encoding.isPresent() && !encoding.equals(Encodings.wide(got))) {
      return differs(
          new Reason.Failed(
              "its sidecar is in " + encoding.get() + ", and " + channel.label() + " is not"),
          row.where());
    }
    int lines = row.cause().differingLines().orElse(1);
    return SavedForm.onlyDifference(got, saved)
        .map(form -> differs(new Reason.SidecarForm(channel, lines, form), row.where()))
        .orElse(row);
  }

  Judgement linesDiffer(Channel channel, int count, Difference.FirstLines first, Where where) {
    return differs(Difference.describe(channel, count, first, redactor), where);
  }

  /** Why the harness or the kernel stopped a run, if one did. */
  public static Optional<String> stop(Ending ending) {
    if (ending instanceof Ending.Exceeded exceeded) {
      return Optional.of(exceeded.bound().label());
    }
    return ending instanceof Ending.Signalled signal && signal.isKill()
        ? Optional.of("killed")
        : Optional.empty();
  }

  /** How a run aborted, if it did. */
  private Optional<String> abort(Transcript run) {
    if (run.ending() instanceof Ending.Signalled signal) {
      return Optional.of(signal.toString());
    }
    if (rules.aborted().flatMap(run::firstLine).isPresent()) {
      return Optional.of("aborted");
    }
    return rules
        .finished()
        .filter(finished -> !run.endedEarly() && run.firstLine(finished).isEmpty())
        .map(finished -> UNFINISHED);
  }

  /** A stream after the masks that apply to it. */
  String masked(Channel channel, String text) {
    return rules.streams().contains(channel) ? rules.mask(channel, text) : rules.maskTraces(text);
  }

  /** The line that best says what went wrong; empty if there is none. */
  public String errorLine(Transcript run) {
    for (Channel channel : Channel.STANDARD) {
      Optional<String> aborted =
          rules
              .aborted()
              .flatMap(
                  pattern -> Lines.of(run.text(channel)).filter(pattern::isFoundIn).findFirst());
      // Python names the exception only after its frames.
      if (aborted.isPresent() && !aborted.get().equals(ErrorLine.TRACEBACK)) {
        return masked(channel, aborted.get()).strip();
      }
    }
    String stderr = rules.inForm(Channel.STDERR, masked(Channel.STDERR, run.stderr()));
    return stderr.isEmpty() ? "" : new ErrorLine(spec, lineInFile).in(stderr);
  }
}

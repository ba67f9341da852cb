package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.error.ErrorLine;
import dev.specsweep.classifier.error.FatalReport;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.classifier.where.Alignment;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The verdict table. Its methods are the table's lines, in order.
 *
 * @param spec the path by which the runs' output names their spec
 */
public record Classifier(
    CompareRules rules, Redactor redactor, RecordVersion version, String spec) {
  public Classifier(CompareRules rules, Redactor redactor, RecordVersion version) {
    this(rules, redactor, version, "{spec}");
  }

  public Classifier forSpec(String path) {
    return new Classifier(rules, redactor, version, path);
  }

  private boolean isFirstFormat() {
    return version == RecordVersion.V1;
  }

  /**
   * A judgement with its cause made fit for the record, and so equal to the one that is read back.
   */
  public Judgement judgement(Verdict verdict, Cause cause) {
    return Judgement.parse(verdict, redactor.cause(cause.text()));
  }

  public Judgement judgement(Verdict verdict, Reason reason) {
    return judgement(verdict, Cause.of(reason));
  }

  /** A DIFF, with its place if the format keeps that. */
  public Judgement differs(Reason reason, Where where) {
    return judgement(Verdict.DIFF, reason).at(isFirstFormat() ? Where.NONE : where);
  }

  /** The verdict, if the reference's run alone decides it. The subject then need not run. */
  public Optional<Judgement> byReference(Transcript reference) {
    Optional<String> stop = stop(reference.ending());
    if (stop.isPresent()) {
      return Optional.of(judgement(Verdict.STOPPED, new Reason.Reference(stop.get())));
    }
    return abort(reference)
        .or(() -> rules.empty().flatMap(reference::firstLine).map(line -> "tested nothing"))
        .map(why -> judgement(Verdict.SKIP, new Reason.Reference(why)));
  }

  /**
   * The verdict on a subject's run.
   *
   * @param wantedStderr the reference's, or what the spec expects: a fatal report there excuses the
   *     subject's
   * @param answer judges a subject that was neither stopped nor crashed
   */
  public Judgement bySubject(
      Transcript subject, Supplier<String> wantedStderr, Supplier<Judgement> answer) {
    Optional<String> stop = stop(subject.ending());
    if (stop.isPresent()) {
      return judgement(
          stop.get().equals(Bound.CPU.label()) ? Verdict.SLOW : Verdict.STOPPED,
          new Reason.Stopped(stop.get()));
    }
    Optional<Judgement> reported =
        isFirstFormat() ? Optional.empty() : byReport(subject, wantedStderr);
    if (reported.isPresent()) {
      return reported.get();
    }
    Optional<String> abort = abort(subject);
    if (abort.isPresent()) {
      return judgement(Verdict.CRASH, new Reason.Aborted(abort.get(), errorLine(subject)));
    }
    Judgement judgement = answer.get();
    // Format 1 keeps its rows, unless they are a false match.
    return isFirstFormat() && judgement.isMatch()
        ? byReport(subject, wantedStderr).orElse(judgement)
        : judgement;
  }

  private Optional<Judgement> byReport(Transcript subject, Supplier<String> wantedStderr) {
    Optional<String> report = rules.reports() ? FatalReport.in(subject.stderr()) : Optional.empty();
    if (report.isEmpty() || FatalReport.in(wantedStderr.get()).isPresent()) {
      return Optional.empty();
    }
    String how =
        subject.ending() instanceof Ending.Signalled signal ? signal.toString() : "aborted";
    return Optional.of(judgement(Verdict.CRASH, new Reason.Aborted(how, report.get())));
  }

  /** The verdict on the subject, given a reference's run that did not decide it alone. */
  public Judgement judgeSubject(Transcript reference, Transcript subject) {
    return bySubject(subject, reference::stderr, () -> compare(reference, subject));
  }

  private Judgement compare(Transcript reference, Transcript subject) {
    List<Judgement> streams = new ArrayList<>();
    boolean silent = true;
    for (Channel channel : Channel.values()) {
      if (rules.streams().contains(channel)) {
        String want = rules.mask(reference.text(channel));
        String got =
            subject.text(channel).equals(reference.text(channel))
                ? want
                : rules.mask(subject.text(channel));
        if (!got.equals(want)) {
          streams.add(streamDiffers(channel, got, want));
        }
        silent &= want.isEmpty();
      }
    }
    int wanted = reference.ending().status().shellCode();
    Judgement judgement = combine(streams, subject, wanted, reference.stdout());
    return judgement.isMatch() && silent && wanted != 0 && !subject.succeeded()
        ? judgement(Verdict.SKIP, new Reason.Stated("both failed"))
        : judgement;
  }

  /** The row of a subject that exited by itself, given how its streams differ. */
  Judgement combine(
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
    boolean diedOfAnError = !isFirstFormat() && !statusAgrees && status != 0;
    if (!streams.isEmpty() && !diedOfAnError) {
      return isFirstFormat() ? streams.get(0) : streams.get(0).at(where);
    }
    String error = errorLine(subject);
    if (error.isEmpty() && diedOfAnError) {
      error =
          new ErrorLine(spec).inOutput(shown(subject, Channel.STDOUT), rules.mask(wantedStdout));
    }
    return differs(new Reason.Status(status, wantedStatus, error), where);
  }

  /** The DIFF for two masked texts that are not equal. */
  Judgement streamDiffers(Channel channel, String got, String want) {
    Difference.FirstLines first = Difference.FirstLines.of(got, want);
    if (isFirstFormat()) {
      return linesDiffer(channel, Difference.count(got, want), first, Where.NONE);
    }
    Alignment alignment = new Alignment(want, got);
    return linesDiffer(channel, alignment.count(), first, Where.of(channel, alignment));
  }

  Judgement linesDiffer(Channel channel, int count, Difference.FirstLines first, Where where) {
    return differs(Difference.describe(channel, count, first, redactor, version), where);
  }

  /** Why the harness or the kernel stopped a run, if one did. */
  private static Optional<String> stop(Ending ending) {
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
        .filter(finished -> run.firstLine(finished).isEmpty())
        .map(finished -> "aborted without the finished line");
  }

  /**
   * A stream after the masks that apply to it. In format 1, they apply to a stream that is not
   * compared too.
   */
  String shown(Transcript run, Channel channel) {
    return masked(channel, run.text(channel));
  }

  private String masked(Channel channel, String text) {
    return isFirstFormat() || rules.streams().contains(channel)
        ? rules.mask(text)
        : rules.maskTraces(text);
  }

  /** The line that best says what went wrong; empty if there is none. */
  public String errorLine(Transcript run) {
    for (Channel channel : Channel.values()) {
      Optional<String> aborted =
          rules
              .aborted()
              .flatMap(
                  pattern -> Lines.of(run.text(channel)).filter(pattern::isFoundIn).findFirst());
      if (aborted.isPresent()) {
        return masked(channel, aborted.get()).strip();
      }
    }
    String stderr = shown(run, Channel.STDERR);
    return isFirstFormat()
        ? Lines.of(stderr).filter(line -> !line.isBlank()).findFirst().orElse("").strip()
        : stderr.isEmpty() ? "" : new ErrorLine(spec).in(stderr);
  }
}

package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import java.util.Optional;

/** The verdict table. Its methods are the table's lines, in order. */
public final class Classifier {
  private final CompareRules rules;
  private final Redactor redactor;

  public Classifier(CompareRules rules, Redactor redactor) {
    this.rules = rules;
    this.redactor = redactor;
  }

  public CompareRules rules() {
    return rules;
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

  /** The verdict, if the subject was stopped or aborted. */
  public Optional<Judgement> bySubject(Transcript subject) {
    Optional<String> stop = stop(subject.ending());
    if (stop.isPresent()) {
      boolean slow = stop.get().equals(Bound.CPU.label());
      return Optional.of(
          judgement(slow ? Verdict.SLOW : Verdict.STOPPED, new Reason.Stopped(stop.get())));
    }
    return abort(subject)
        .map(why -> judgement(Verdict.CRASH, new Reason.Aborted(why, errorLine(subject))));
  }

  /** The verdict on the subject, given a reference's run that did not decide it alone. */
  public Judgement judgeSubject(Transcript reference, Transcript subject) {
    return bySubject(subject).orElseGet(() -> compare(reference, subject));
  }

  private Judgement compare(Transcript reference, Transcript subject) {
    boolean silent = true;
    for (Channel channel : Channel.values()) {
      if (rules.streams().contains(channel)) {
        String want = rules.mask(reference.text(channel));
        String got =
            subject.text(channel).equals(reference.text(channel))
                ? want
                : rules.mask(subject.text(channel));
        if (!got.equals(want)) {
          return streamDiffers(channel, got, want);
        }
        silent &= want.isEmpty();
      }
    }
    int want = reference.ending().status().shellCode();
    int got = subject.ending().status().shellCode();
    if (!rules.exit().agree(got, want)) {
      return exitDiffers(subject, want);
    }
    return got != 0 && want != 0 && silent
        ? judgement(Verdict.SKIP, new Reason.Stated("both failed"))
        : Judgement.MATCH;
  }

  /** The DIFF for two masked texts that are not equal. */
  public Judgement streamDiffers(Channel channel, String got, String want) {
    return judgement(Verdict.DIFF, Difference.describe(channel, got, want, redactor));
  }

  /** The DIFF for so many lines that were not as expected, of which these are the first. */
  public Judgement lineDiffers(Channel channel, int count, String got, String want) {
    return judgement(
        Verdict.DIFF, Difference.describe(channel, count, got + "\n", want + "\n", redactor));
  }

  /** The DIFF for a subject that exited with another status than the wanted one. */
  public Judgement exitDiffers(Transcript subject, int want) {
    int got = subject.ending().status().shellCode();
    return judgement(Verdict.DIFF, new Reason.Status(got, want, errorLine(subject)));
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
  public Optional<String> abort(Transcript run) {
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

  /** The line that best says what went wrong; empty if there is none. */
  public String errorLine(Transcript run) {
    return rules
        .aborted()
        .flatMap(run::firstLine)
        .map(rules::mask)
        .or(() -> Lines.of(rules.mask(run.stderr())).filter(line -> !line.isBlank()).findFirst())
        .map(String::strip)
        .orElse("");
  }
}

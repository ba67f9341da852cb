package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The format of {@code bless}: it runs one interpreter alone, and a MATCH is an answer that can be
 * stored.
 *
 * @param stated what the specs state today, where a subject's answer is to replace only what it
 *     contradicts
 */
public record Blessing(
    Interpreter from, Sidecars sidecars, ExpectSettings settings, Optional<Expect> stated)
    implements Format {
  /** The row of a spec whose sidecars can stay as they are. */
  public static final Judgement AS_STATED = Judgement.parse(Verdict.SKIP, "it does as stated");

  @Override
  public Oracle oracle() {
    return from.isReference() ? Oracle.REFERENCE : Oracle.STATED_OUTPUT;
  }

  @Override
  public List<Interpreter> interpreters() {
    return List.of(from);
  }

  @Override
  public boolean isSpec(String path) {
    return !sidecars.isSidecar(path);
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    if (stated.filter(expect -> expect.isSkipped(spec, files)).isPresent()) {
      return List.of((answers, classifier) -> AS_STATED);
    }
    return List.of(
        (sides, classifier) ->
            judge(
                spec, files, from.isReference() ? sides.reference() : sides.subject(), classifier));
  }

  private Judgement judge(SpecId spec, SuiteFiles files, Transcript run, Classifier classifier) {
    Optional<StatedRun> today = stated.flatMap(expect -> expect.stated(spec, files));
    boolean isMet = today.filter(it -> it.wanted().judge(run, classifier).isMatch()).isPresent();
    if (isMet
        && (!from.isReference() || isLoose(spec, files, classifier.rules()))
        && !leavesAnErrorOpen(today.orElseThrow(), run, classifier.rules())) {
      return AS_STATED;
    }
    Supplier<Judgement> storable =
        () ->
            whyNotStored(spec, files, run)
                .or(
                    () ->
                        today.filter(it -> !isMet).flatMap(it -> it.whyNotBlessed(run, classifier)))
                .map(why -> classifier.judgement(Verdict.SKIP, new Reason.Stated(why)))
                .orElse(Judgement.MATCH);
    if (!from.isReference()) {
      return classifier.bySubject(run, () -> Transcript.SILENCE, storable);
    }
    return classifier
        .byReference(run)
        .orElseGet(
            () ->
                run.endedEarly()
                    ? classifier.judgement(
                        Verdict.SKIP,
                        Cause.of(new Reason.Reference("aborted")).inStep(run.failedStep()))
                    : storable.get());
  }

  /** Whether a spec accepts more answers than one, which a new sidecar would end. */
  private boolean isLoose(SpecId spec, SuiteFiles files, CompareRules rules) {
    return Expect.expectation(spec, files).statesOutput()
        || !settings.wildcards().isEmpty()
        || !rules.leeway().equals(Leeway.NONE)
        || rules.judge().isPresent()
        || Sidecars.found(spec, sidecars.stdout, files).size() > 1;
  }

  /** Sidecars that want a failure and say nothing of its message accept any. */
  private static boolean leavesAnErrorOpen(StatedRun today, Transcript run, CompareRules rules) {
    Expectation wanted = today.wanted();
    return !run.succeeded()
        && rules.streams().contains(Channel.STDERR)
        && wanted.stdoutIsSidecar()
        && wanted.stderr().isEmpty()
        && wanted.stderrLines().isEmpty()
        && today.comments().stateNothing()
        && !Expect.expectation(today.spec(), today.files()).statesOutput();
  }

  private Optional<String> whyNotStored(SpecId spec, SuiteFiles files, Transcript run) {
    if (Expect.expectation(spec, files).statesOutput()) {
      return Optional.of(
          (settings.sections().isPresent()
              ? "its sections say what to expect, and a sidecar would hide them; edit those"
              : "its split command says what to expect, and a sidecar would hide that"));
    }
    if (settings.wildcards().areIn(run.stdout())
        && !settings.snapshots().containsKey(Channel.STDOUT)) {
      return Optional.of(
          "its output holds a text of expect.wildcards, which a sidecar cannot state; write one by hand");
    }
    return run.couldNotLoad()
        .map(name -> "it could not load " + name + "; if that is meant, write the sidecars by hand")
        .or(
            () ->
                from.isReference()
                    ? Optional.empty()
                    : whyNoAnswer(run.ending().status().shellCode()));
  }

  /** A script around the interpreter turns a crash, or a program that is missing, into a status. */
  private static Optional<String> whyNoAnswer(int status) {
    return status >= 126 && status < 160
        ? Optional.of(
            "a shell exits with "
                + status
                + " after a crash or a failed start; if that is meant, write the sidecars by hand")
        : Optional.empty();
  }
}

package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.Sides;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.List;
import java.util.Optional;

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
        (answers, classifier) -> {
          Judgement row =
              from.isReference()
                  ? ofReference(answers.reference(), classifier)
                  : ofSubject(spec, files, answers, classifier);
          return row.isMatch()
              ? unlessLoosened(
                  spec,
                  files,
                  from.isReference() ? answers.reference() : answers.subject(),
                  classifier)
              : row;
        });
  }

  /**
   * A MATCH, unless the answer would replace a looser one that accepts it, or would be looser than
   * it seems.
   */
  private Judgement unlessLoosened(
      SpecId spec, SuiteFiles files, Transcript run, Classifier classifier) {
    CompareRules rules = classifier.rules();
    boolean inSections =
        settings.sections().isPresent() && Expect.expectation(spec, files).statesOutput();
    boolean isLoose =
        inSections
            || !settings.wildcards().isEmpty()
            || !rules.leeway().equals(Leeway.NONE)
            || rules.judge().isPresent()
            || Sidecars.found(spec, sidecars.stdout, files).size() > 1;
    Optional<Expectation> today =
        stated
            .filter(expect -> isLoose)
            .flatMap(expect -> expect.stated(spec, files))
            .map(StatedRun::wanted);
    if (today.filter(wanted -> wanted.judge(run, classifier).isMatch()).isPresent()) {
      return AS_STATED;
    }
    String why =
        inSections
            ? "its sections say what to expect, and a sidecar would hide them; edit those"
            : settings.wildcards().countIn(run.stdout()) > 0
                ? "its output holds a text of expect.wildcards, which a sidecar cannot state; write one by hand"
                : "";
    return why.isEmpty()
        ? Judgement.MATCH
        : classifier.judgement(Verdict.SKIP, new Reason.Stated(why));
  }

  private static Judgement ofReference(Transcript run, Classifier classifier) {
    return classifier
        .byReference(run)
        .orElseGet(
            () ->
                run.endedEarly()
                    ? classifier.judgement(
                        Verdict.SKIP,
                        Cause.of(new Reason.Reference("aborted")).inStep(run.failedStep()))
                    : Judgement.MATCH);
  }

  private Judgement ofSubject(SpecId spec, SuiteFiles files, Sides answers, Classifier classifier) {
    Optional<StatedRun> today = stated.flatMap(expect -> expect.stated(spec, files));
    if (today.filter(scenario -> scenario.judge(answers, classifier).isMatch()).isPresent()) {
      return AS_STATED;
    }
    Transcript run = answers.subject();
    return classifier.bySubject(
        run,
        () -> Transcript.SILENCE,
        () ->
            whyNoAnswer(run.ending().status().shellCode())
                .or(() -> today.flatMap(scenario -> scenario.whyNotBlessed(run, classifier)))
                .map(why -> classifier.judgement(Verdict.SKIP, new Reason.Stated(why)))
                .orElse(Judgement.MATCH));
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

package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.reduce.Reduction;
import dev.specsweep.sweep.command.stack.Debugger;
import dev.specsweep.sweep.command.stack.NativeStack;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes sure of one subject's failures, and reduces them. */
final class FailureConfirmer {
  private static final int FIRST_REPEATS = 3;

  /** A program that tosses a coin on each side passes so many once in a million times. */
  private static final int LAST_REPEATS = 10;

  private static final Duration LEAST_HANG = Duration.ofMillis(50);
  private static final int MOST_PROBES = 12;
  private static final int MOST_HELPER_BYTES = 512 << 10;

  /** A job under the config's bounds, and one under those of a try. */
  private final Job full;

  private final Job quick;
  private final Hunt.Tools tools;
  private final Set<String> helpers;
  private final Optional<Debugger> debugger;

  /** How many programs the user's test has refused. */
  long refused;

  FailureConfirmer(Job full, Bounds bounds, Hunt.Tools tools) {
    this.full = full;
    this.quick = full.within(own -> bounds);
    this.tools = tools;
    this.helpers = helpersOf(full);
    this.debugger = Debugger.find(full.testbed().context().caller());
  }

  /** The words in the strings of the files that are in the specs' language, and are no specs. */
  private static Set<String> helpersOf(Job job) {
    Testbed testbed = job.testbed();
    Listing suite = testbed.selection().suite();
    Set<String> words = new HashSet<>();
    long room = MOST_HELPER_BYTES;
    for (String name :
        suite
            .files()
            .filter(
                it ->
                    it.endsWith(Hunt.extensionOf(job.id().file()))
                        && !testbed.selection().exists(new SpecId(it)))
            .sorted(
                Comparator.comparingLong(it -> it.chars().filter(letter -> letter == '/').count()))
            .toList()) {
      room -= suite.path(name).toFile().length();
      if (room >= 0) {
        Token.in(testbed.files(Map.of()).read(name).orElse("")).stream()
            .filter(token -> token.kind() == Token.Kind.STRING)
            .forEach(token -> words.addAll(CauseShape.words(token.text())));
      }
    }
    return words;
  }

  Testbed testbed() {
    return full.testbed();
  }

  /** The job of a try. Where a program has several scenarios, one tells nearly as much as all. */
  Job jobOf(String program) {
    return inOneScenario(program, all -> all.get(Math.floorMod(program.hashCode(), all.size())));
  }

  private Job inOneScenario(String program, Function<List<Scenario>, Scenario> choice) {
    return quick
        .withText(program)
        .by((spec, files) -> List.of(choice.apply(quick.plan().scenarios(spec, files))));
  }

  Optional<Symptom> symptomOf(Result result) {
    return Symptom.of(result, helpers);
  }

  /** A run of a program that fails again and again, and that the user's test does not refuse. */
  Optional<Result> confirm(String program) {
    return repeating(quick.withText(program), FIRST_REPEATS)
        .filter(
            result -> {
              boolean accepted = tools.tests().accepts(result, engine().stopping());
              refused += accepted ? 0 : 1;
              return accepted;
            });
  }

  /** Those of its runs that come after the first are left out where each takes a whole bound. */
  private Optional<Result> repeating(Job job, int repeats) {
    Result first = engine().resultsOf(List.of(job.alone())).get(0);
    return symptomOf(first)
        .filter(
            symptom ->
                engine()
                    .resultsOf(
                        Collections.nCopies(symptom.isBound() ? 0 : repeats - 1, job.alone()))
                    .stream()
                    .allMatch(
                        again ->
                            symptomOf(again)
                                    .filter(it -> it.kind().equals(symptom.kind()))
                                    .isPresent()
                                && referenceRepeats(first, again)))
        .map(symptom -> first);
  }

  /** A run that reports cases may print its time too, and there the rows must do. */
  private boolean referenceRepeats(Result first, Result again) {
    if (first.reference().isEmpty() || testbed().config().cases().isPresent()) {
      return true;
    }
    Verdict verdict =
        full.classifier()
            .judgeSubject(
                first.reference().get().transcript(), again.reference().orElseThrow().transcript())
            .verdict();
    return verdict == Verdict.MATCH || verdict == Verdict.SKIP;
  }

  /**
   * Reduces a program that was confirmed, for as long as the budget lasts. Empty if what is left is
   * no failure under the config's own bounds, or is unsteady.
   *
   * @param rescue is handed the best so far, if the hunt is interrupted
   */
  Optional<ReducedFailure> reduce(Result confirmed, Consumer<ReducedFailure> rescue) {
    Symptom symptom = symptomOf(confirmed).orElseThrow();
    Reduction reduction = reductionOf(confirmed, symptom, tools.forReducing().get());
    try {
      try {
        reduction.shrink(
            way ->
                tools
                    .doing()
                    .accept("reducing, at " + Words.count(reduction.best().length(), "byte")));
      } catch (Cancelled e) {
        // The next run tells the end of the budget from an interruption.
      }
      String best = reduction.best();
      String tidy = best.strip().replaceAll("(?<=\\S) {2,}", " ") + "\n";
      boolean isTidy = reductionOf(confirmed, symptom, engine()).judge(List.of(tidy)).get(0);
      return repeating(full.withText(isTidy ? tidy : best), LAST_REPEATS).map(this::reducedOf);
    } catch (Cancelled e) {
      if (!symptom.isBound()) {
        rescue.accept(
            ReducedFailure.of(
                reduction.bestRun(),
                new Symptom(symptom.row(), reduction.row(), symptom.kind(), symptom.named()),
                List.of(),
                ""));
      }
      throw e;
    }
  }

  /** A program as it is, if it fails. */
  Optional<ReducedFailure> describe(String program) {
    return repeating(quick.withText(program), 1).map(this::reducedOf);
  }

  /** Whether a program passes, as far as can be told. */
  boolean passes(String program) {
    Result result = engine().resultsOf(List.of(full.withText(program))).get(0);
    return result.judgement().isMatch()
        || (result.reference().isEmpty()
            && result.subject().isPresent()
            && result.judgement().verdict() == Verdict.SKIP);
  }

  /** Where a program crashes; empty if it does not, or no debugger can tell. */
  String placeOf(String program) {
    return debugger.isEmpty() ? "" : placeOf(engine().resultsOf(List.of(jobOf(program))).get(0));
  }

  private String placeOf(Result result) {
    return debugger
        .filter(it -> result.unmasked().verdict() == Verdict.CRASH)
        .flatMap(it -> it.stackOf(result, engine()))
        .map(NativeStack::place)
        .orElse("");
  }

  private ReducedFailure reducedOf(Result result) {
    Symptom symptom = symptomOf(result).orElseThrow();
    String program = result.job().text();
    Reduction probe = reductionOf(result, symptom, engine());
    return ReducedFailure.of(
        result,
        symptom,
        tools.vocabulary().ranked(program).stream()
            .limit(
                symptom.named() && symptom.judgement().verdict() != Verdict.DIFF ? 0 : MOST_PROBES)
            .filter(
                form ->
                    Vocabulary.without(form, program)
                        .filter(other -> probe.judge(List.of(other)).get(0))
                        .isEmpty())
            .limit(ReducedFailure.MARKS)
            .toList(),
        placeOf(result));
  }

  /**
   * Only the scenario that failed is run, and a hang is cut short, since each good candidate has
   * it.
   */
  private Reduction reductionOf(Result result, Symptom symptom, Engine engine) {
    Job job =
        inOneScenario(
            result.job().text(),
            all ->
                all.stream()
                    .filter(one -> one.name().equals(result.scenario().name()))
                    .findFirst()
                    .orElse(Scenario.skipped("another scenario")));
    if (symptom.judgement().verdict() == Verdict.SLOW) {
      Duration usual = result.reference().orElseThrow().outcome().usage().elapsed();
      job = job.within(own -> own.withTimeAtMost(usual.multipliedBy(10).plus(LEAST_HANG)));
    }
    return Reduction.ofKind(
        result, job, symptom.row(), tools.tests(), engine.in(testbed().sandboxes()));
  }

  private Engine engine() {
    return tools.engine().in(testbed().sandboxes());
  }
}

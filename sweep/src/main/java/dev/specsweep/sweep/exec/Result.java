package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.ScenarioVerdicts;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cases.CaseTable;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.RefusedWrite;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.CasesFormat;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * A job's judgement.
 *
 * @param cases the rows of the cases that its run reported, by their names
 * @param scenario the one that decided it
 * @param ranAs its job, with the settings of that scenario
 * @param tried each scenario that was not skipped
 * @param evidence the runs of that scenario, as people should see them
 * @param expected what the subject should have written there, if the spec itself says or a rule
 *     lets it differ from the reference. Lines that are accepted stand as the subject wrote them
 * @param unmet what to say beside the diff: the spec's lines that are not met, and the paths in
 *     JSON
 * @param runs those of every scenario that was tried
 * @param flaky the rows that it, or some of its cases, would have had if they were not flaky
 * @param remarks what its run reported and no row shows
 */
public record Result(
    Job job,
    Judgement judgement,
    Map<String, Judgement> cases,
    Scenario scenario,
    Job ranAs,
    List<Tried> tried,
    List<RunResult> evidence,
    Optional<Transcript> expected,
    List<String> unmet,
    List<RunResult> runs,
    Map<SpecId, Judgement> flaky,
    CaseTable.Remarks remarks) {
  /** Stands for the row of a case that has none. */
  public static final Judgement NOT_REPORTED = Judgement.parse(Verdict.SKIP, "not reported");

  /** What came of one scenario. */
  record Tried(Job.Part part, Judgement row, CaseTable.Rows reported, List<RunResult> runs) {}

  public static Result withoutRuns(Job job, Judgement judgement) {
    return new Result(
        job,
        judgement,
        Map.of(),
        (answers, classifier) -> judgement,
        job,
        List.of(),
        List.of(),
        Optional.empty(),
        List.of(),
        List.of(),
        Map.of(),
        CaseTable.Remarks.NONE);
  }

  /** The result of a job's scenarios. */
  static Result of(Job job, List<Tried> tried, List<RunResult> all) {
    ScenarioVerdicts verdicts = new ScenarioVerdicts(job.classifier());
    tried.forEach(one -> verdicts.add(one.part.name(), one.row));
    Judgement row = verdicts.row();
    Tried chosen = tried.get(verdicts.deciding());
    Scenario scenario = chosen.part.scenario();
    Job ranAs = chosen.part.job();
    List<RunResult> deciding = chosen.runs;
    CaseTable.Rows reported =
        tried.size() == 1 ? chosen.reported : together(tried, chosen.reported, job.classifier());
    Classifier classifier = ranAs.classifier();
    List<RunResult> evidence =
        deciding.stream()
            .map(run -> run.showing(scenario.visible(run.by(), run.transcript())))
            .toList();
    Explanation why =
        row.isMatch() && job.settings().flaky().isEmpty()
            ? Explanation.NONE
            : Explanation.of(row, scenario, deciding, classifier);
    Optional<Transcript> expected = why.expected();
    List<String> unmet = why.unmet();
    Optional<String> flaky = job.settings().flaky().flatMap(it -> it.causeFor(row));
    if (flaky.isPresent()) {
      Judgement skip = classifier.judgement(Verdict.SKIP, new Reason.Stated(flaky.get()));
      return new Result(
          job,
          skip,
          Map.of(),
          scenario,
          ranAs,
          tried,
          evidence,
          expected,
          unmet,
          all,
          Map.of(job.id(), row),
          CaseTable.Remarks.NONE);
    }
    Map<SpecId, Judgement> flakyCases = new HashMap<>();
    reported
        .setAside()
        .forEach((name, unmasked) -> flakyCases.put(job.id().withCase(name), unmasked));
    Predicate<SpecId> exists =
        CasesFormat.ids(job.id(), reported, job.testbed().selection()::exists);
    flakyCases
        .keySet()
        .removeIf(id -> job.testbed().config().settingsOf(id, exists).skip().isPresent());
    return new Result(
        job,
        row,
        reported.cases(),
        scenario,
        ranAs,
        tried,
        evidence,
        expected,
        unmet,
        all,
        flakyCases,
        reported.remarks());
  }

  /** A case has one row for all scenarios, as its file has. */
  private static CaseTable.Rows together(
      List<Tried> tried, CaseTable.Rows deciding, Classifier classifier) {
    Map<String, Judgement> cases = new LinkedHashMap<>();
    tried.forEach(one -> cases.putAll(one.reported.cases()));
    cases.replaceAll(
        (name, any) -> {
          ScenarioVerdicts verdicts = new ScenarioVerdicts(classifier);
          tried.forEach(
              one ->
                  verdicts.add(
                      one.part.name(), one.reported.cases().getOrDefault(name, NOT_REPORTED)));
          return verdicts.row();
        });
    return new CaseTable.Rows(deciding.file(), cases, deciding.setAside(), deciding.remarks());
  }

  /** The result of each scenario on its own. */
  public List<Result> byScenario() {
    return tried.size() <= 1
        ? List.of(this)
        : tried.stream().map(one -> of(one.part.job(), List.of(one), one.runs)).toList();
  }

  /** The classifier of the scenario that decided it. */
  public Classifier classifier() {
    return ranAs.classifier();
  }

  public SpecId spec() {
    return job.id();
  }

  /** Its row, or the one that it would have had if it were not flaky. */
  public Judgement unmasked() {
    return flaky.getOrDefault(spec(), judgement);
  }

  /** The same for the row of the spec or of a case. */
  public Judgement unmasked(SpecId id) {
    return flaky.getOrDefault(id, rowOf(id));
  }

  /** Hands over its own row, and each reported case's. */
  public void forEachRow(BiConsumer<SpecId, Judgement> each) {
    each.accept(spec(), judgement);
    cases.forEach((name, row) -> each.accept(spec().withCase(name), row));
  }

  /**
   * The row of the spec or of a case. A case that was not reported has its file's, if that says
   * why.
   */
  public Judgement rowOf(SpecId id) {
    return id.equals(spec())
        ? judgement
        : cases.getOrDefault(
            id.caseName(),
            judgement.isMatch() || judgement.sumsUpCases() ? NOT_REPORTED : judgement);
  }

  /** The first case that differs, where the file's row only counts those; otherwise the spec. */
  public SpecId firstFailure() {
    return cases.entrySet().stream()
        .filter(row -> judgement.sumsUpCases() && row.getValue().verdict() == Verdict.DIFF)
        .map(row -> spec().withCase(row.getKey()))
        .min(Comparator.naturalOrder())
        .orElse(spec());
  }

  /**
   * Whether the subject was held against an answer. Where there are cases, it is they that count.
   */
  public boolean compared() {
    return (cases.isEmpty() || !judgement.isMatch())
        ? judgement.compared()
        : cases.values().stream().anyMatch(Judgement::compared);
  }

  public Optional<RunResult> reference() {
    return firstOf(true);
  }

  public Optional<RunResult> subject() {
    return firstOf(false);
  }

  /** Whether the read-only host may be why a run printed an error that nobody expected. */
  public boolean mayHaveBeenRefused() {
    boolean isMatch = judgement.isMatch();
    for (RunResult run : isMatch && reference().isEmpty() ? List.<RunResult>of() : evidence) {
      if (RefusedWrite.mayBeIn(run.transcript().stderr())
          || (!isMatch && RefusedWrite.mayBeIn(run.transcript().stdout()))) {
        return job.testbed().config().sandbox().isReadOnly();
      }
    }
    return false;
  }

  public boolean subjectSucceeded() {
    return subject().filter(run -> run.transcript().succeeded()).isPresent();
  }

  private Optional<RunResult> firstOf(boolean reference) {
    for (RunResult run : evidence) {
      if (run.by().isReference() == reference) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }

  /** What the subject was held against. */
  public Optional<Transcript> wanted() {
    return expected.or(() -> reference().map(RunResult::transcript));
  }

  /** How long all of its runs took. */
  public Duration elapsed() {
    Duration sum = Duration.ZERO;
    for (RunResult run : runs) {
      for (CapturedRun.Step step : run.steps()) {
        sum = sum.plus(step.outcome().usage().elapsed());
      }
    }
    return sum;
  }
}

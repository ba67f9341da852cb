package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.ScenarioVerdicts;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cases.CaseTable;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.ProcessShortage;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Makes attempts at jobs, one at a time, in one sandbox.
 *
 * @param soleUser whether no other worker is in its tree, so that any write there is its own job's
 */
public record Worker(
    Testbed testbed,
    Sandbox sandbox,
    boolean soleUser,
    ProcessShortage crowding,
    BooleanSupplier stopping) {
  /**
   * Runs and judges a job once.
   *
   * @throws Cancelled when {@code stopping} says so
   */
  public Attempt attempt(
      Job job, CachedAnswers cached, SharedRuns shared, HeapShare room, Headstart headstart) {
    JobRuns runs = new JobRuns(this, job, cached, shared, room, headstart);
    Optional<SharedTree> guard = sandbox.guard();
    Optional<Result> result;
    try {
      result =
          Optional.of(
              guard.isPresent() ? guard.get().within(() -> judge(job, runs)) : judge(job, runs));
    } catch (JobRuns.Overlap e) {
      room.close(); // Others in the tree may be waiting for it.
      guard.orElseThrow().restoreWhenEmpty();
      result = Optional.empty();
    } catch (Fault e) {
      testbed
          .interpreters()
          .check(); // A program that cannot start may be one that is being rebuilt.

      throw e;
    }

    return new Attempt(
        job,
        result,
        runs.all(),
        runs.wroteToTree(),
        testbed.interpreters().check() != headstart.rewrites,
        runs.freshAnswers());
  }

  /** The guard of a tree in which other workers are running too. */
  Optional<SharedTree> withOthers() {
    return soleUser ? Optional.empty() : sandbox.guard();
  }

  /** The guard of a tree in which any write is this worker's. */
  Optional<SharedTree> alone() {
    return soleUser ? sandbox.guard() : Optional.empty();
  }

  private Result judge(Job job, JobRuns runs) {
    try {
      Result result = decide(job, job.plan().scenarios(job.id(), testbed.files(job.files())), runs);
      if (withOthers().isPresent() && runs.all().stream().noneMatch(Run::isOwn)) {
        runs.refuseOverlap();
      }
      return result;
    } catch (Cancelled | Fault e) {
      runs.refuseOverlap();
      throw e;
    }
  }

  private Result decide(Job job, List<Scenario> scenarios, JobRuns runs) {
    Classifier classifier = testbed.classifierFor(job.id());
    ScenarioVerdicts verdicts = new ScenarioVerdicts(classifier);
    CaseTable.Rows rows = new CaseTable.Rows(Judgement.MATCH);
    for (Scenario scenario : scenarios) {
      rows = scenario.judgeAll(runs.answers(scenario), classifier);
      verdicts.add(scenario.name(), rows.file());
      if (verdicts.isSettled()) {
        break;
      }
    }
    Scenario deciding = scenarios.get(verdicts.deciding());
    List<Run> evidence = new ArrayList<>();
    Optional<Transcript> expected = Optional.empty();
    for (Run run : runs.of(deciding)) {
      evidence.add(run.showing(deciding.visible(run.by(), run.transcript())));
      if (!run.by().isReference()) {
        expected = deciding.expected(run.transcript(), classifier.rules());
      }
    }
    Optional<String> flaky = job.settings().flaky();
    return flaky.isPresent()
        ? new Result(
            job,
            classifier.judgement(Verdict.SKIP, new Reason.Stated(flaky.get())),
            Map.of(),
            deciding,
            evidence,
            expected,
            runs.all(),
            Map.of(job.id(), verdicts.row()))
        : new Result(
            job,
            verdicts.row(),
            rows.cases(),
            deciding,
            evidence,
            expected,
            runs.all(),
            flakyCases(job.id(), rows));
  }

  private Map<SpecId, Judgement> flakyCases(SpecId file, CaseTable.Rows rows) {
    return rows.setAside().isEmpty()
        ? Map.of()
        : rows.setAside().entrySet().stream()
            .filter(
                row -> testbed.config().settingsOf(file.withCase(row.getKey())).skip().isEmpty())
            .collect(Collectors.toMap(row -> file.withCase(row.getKey()), Map.Entry::getValue));
  }
}

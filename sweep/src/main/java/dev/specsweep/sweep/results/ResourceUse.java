package dev.specsweep.sweep.results;

import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import dev.specsweep.record.host.CpuTime;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.RunFigures;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import dev.specsweep.sweep.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one subject's sweep uses: each run in the log, the CPU time, and how near a bound it came.
 */
final class ResourceUse {
  private final RunLog log;
  private final Stopwatch stopwatch;
  private final List<SummaryFigures.NearBound> near = new ArrayList<>();
  private CpuTime subject = CpuTime.ZERO;
  private int stoppedRuns;
  private Duration stopped = Duration.ZERO;
  private Duration finished = Duration.ZERO;

  /** The longest run that ended by itself, or a time that is too short to matter. */
  private Duration longest = Duration.ofMillis(250);

  ResourceUse(RunLog log, Stopwatch stopwatch) {
    this.log = log;
    this.stopwatch = stopwatch;
  }

  void log(Attempt attempt, boolean discarded) {
    List<Measurement> lines = new ArrayList<>();
    SpecId id = attempt.job().id();
    for (RunResult run : attempt.runs()) {
      long start = stopwatch.microsInto(run.startNanos());
      for (CapturedRun.Step step : run.steps()) {
        lines.add(
            new Measurement(
                id.file(),
                orNull(id.caseName()),
                run.by().name(),
                orNull(run.scenario()),
                orNull(step.name()),
                RunFigures.of(step.outcome()),
                run.cached(),
                run.batched() ? true : null,
                run.origin() == RunResult.Origin.ANOTHER_SUBJECT ? true : null,
                discarded,
                attempt.worker(),
                start));
        start += run.cached() ? 0 : step.outcome().usage().elapsed().toNanos() / 1000;
      }
    }
    log.add(lines);
  }

  private static @Nullable String orNull(String name) {
    return name.isEmpty() ? null : name;
  }

  void charge(Attempt attempt) {
    for (RunResult run : attempt.runs()) {
      for (CapturedRun.Step step :
          run.isOwn() || run.batched() ? run.steps() : List.<CapturedRun.Step>of()) {
        CpuTime time = new CpuTime(step.outcome().usage().user(), step.outcome().usage().system());
        stopwatch.charge(time, run.by().isReference());
        subject = run.by().isReference() ? subject : subject.plus(time);
        Duration elapsed = step.outcome().usage().elapsed();
        if (step.outcome().ending() instanceof Ending.Exceeded) {
          stoppedRuns++;
          stopped = stopped.plus(elapsed);
        } else {
          finished = finished.plus(elapsed);
          longest = elapsed.compareTo(longest) > 0 ? elapsed : longest;
        }
      }
    }
  }

  /** Says so if stopped runs took most of the time, and far more each than any other needs. */
  Optional<String> runaways() {
    return stopped.compareTo(finished) <= 0
            || stopped.compareTo(longest.multipliedBy(8L * stoppedRuns)) <= 0
        ? Optional.empty()
        : Optional.of(
            Words.count(stoppedRuns, "run")
                + " that passed a bound took "
                + 100 * stopped.toMillis() / stopped.plus(finished).toMillis()
                + "% of the time. `specsweep profile` proposes lower limits.");
  }

  void noteNearBounds(Result result) {
    if (result.unmasked().verdict().isBound()) {
      return;
    }
    for (RunResult run : result.runs()) {
      for (CapturedRun.Step step : run.batched() ? List.<CapturedRun.Step>of() : run.steps()) {
        for (Bound bound : Bound.ALL) {
          double share =
              result
                  .job()
                  .settings()
                  .in(run.scenario())
                  .bounds()
                  .share(bound, step.outcome().usage());
          if (share > 0.5 && !(step.outcome().ending() instanceof Ending.Exceeded)) {
            near.add(
                new SummaryFigures.NearBound(
                    result.spec().name(), run.by().name(), bound.label(), (int) (100 * share)));
          }
        }
      }
    }
  }

  void forgetNearBounds() {
    near.clear();
  }

  List<SummaryFigures.NearBound> nearBounds() {
    return near.stream().sorted(SummaryFigures.NearBound.BY_SPEC).toList();
  }

  /** The reference's and the harness's time is that of all subjects together. */
  Map<String, SummaryFigures.Cpu> cpu() {
    Map<String, SummaryFigures.Cpu> parts = new LinkedHashMap<>();
    parts.put(Interpreter.SUBJECT, SummaryFigures.Cpu.of(subject));
    parts.put(Interpreter.REFERENCE, SummaryFigures.Cpu.of(stopwatch.referenceCpu()));
    parts.put(SummaryFigures.HARNESS, SummaryFigures.Cpu.of(stopwatch.harnessCpu()));
    return parts;
  }
}

package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.HostFacts;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.report.Profile;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Shortcuts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** One logged pass over some specs: their rows, and what was measured on the way. */
public final class Pass implements Observer {

  private final Sweep sweep;
  private final RunLog log;
  private final Stopwatch stopwatch;
  private final int workers;
  private final SortedMap<String, Judgement> rows = SweepRecord.bySpec();
  private final Map<Side, CpuTime> cpu = new EnumMap<>(Side.class);
  private final List<NearBound> near = new ArrayList<>();
  private final ReferenceHealth health;
  private final SlowSpecs slow = new SlowSpecs();

  public Pass(Sweep sweep, RunLog log, int workers, Stopwatch stopwatch) {
    this.sweep = sweep;
    this.log = log;
    this.workers = workers;
    this.stopwatch = stopwatch;
    this.health =
        new ReferenceHealth(
            sweep.project().format().trustsReference(),
            log.referenceWorks(),
            log::noteReferenceWorks);
  }

  /** Starts a new log, with facts about the sweep beyond the usual ones. */
  static RunLog newLog(
      Sweep sweep, String command, int workers, Map<String, @Nullable Object> more) {
    RunLog log = sweep.project().config().file().state().newLog(command, Instant.now());
    begin(log, sweep, command, workers, more);
    return log;
  }

  /** Says in a log what sweep it is of. */
  public static void begin(
      RunLog log, Sweep sweep, String command, int workers, Map<String, @Nullable Object> more) {
    Map<String, @Nullable Object> facts =
        Json.object(
            "command",
            command,
            "started",
            Instant.now().toString(),
            "workers",
            workers,
            "isolation",
            Spelling.of(sweep.isolation()),
            "fingerprint",
            sweep.fingerprint());
    facts.putAll(more);
    log.begin(facts, HostFacts.read());
  }

  /** What the specs so far showed of the reference. */
  public ReferenceHealth.State reference() {
    return health.state();
  }

  /**
   * Gives each spec its row. Those that the log already has are not run again.
   *
   * @param whole whether these are all of the suite's specs, of which some must then be compared
   */
  public Summary run(
      String title, List<String> specs, boolean whole, Observer also, Shortcuts shortcuts) {
    if (reference().works()) {
      Map<String, Judgement> logged = log.rows();
      specs.stream().filter(logged::containsKey).forEach(spec -> rows.put(spec, logged.get(spec)));
    }
    int resumed = rows.size();
    List<String> left = specs.stream().filter(spec -> !rows.containsKey(spec)).toList();
    if (whole) {
      sweep
          .project()
          .format()
          .requireTestable(specs, new SuiteFiles(sweep.rig().tree().root(), Map.of()));
    }
    sweep.pool().prove();
    stopwatch.mark("prepare");
    try (Context.Shown shown =
        sweep.context().progress().begin(title, specs.size(), rows.values())) {
      sweep.pool().run(left, workers, Observer.all(this, also, shown), shortcuts);
    }
    stopwatch.mark(Profile.RUNS);
    if (whole) {
      reference().requireSomethingCompared(rows.values());
      if (resumed == 0) {
        slow.remember(sweep.project().config().file().state());
      }
    }
    near.sort(Comparator.comparing(NearBound::spec, OsText.BYTE_ORDER));
    CpuTime runs = cpu.values().stream().reduce(CpuTime.ZERO, CpuTime::plus);
    return new Summary(
        rows,
        resumed,
        near,
        cpu,
        stopwatch.cpu().minus(runs),
        stopwatch.others(),
        stopwatch.elapsed(),
        stopwatch.phases(),
        workers,
        sweep.isolation(),
        log.folder());
  }

  @Override
  public void measured(int worker, List<Measurement> runs) {
    log.add(runs);
    synchronized (this) {
      for (Measurement run : runs) {
        Usage usage = run.cached() ? Usage.NONE : run.outcome().usage();
        cpu.merge(run.side(), new CpuTime(usage.user(), usage.system()), CpuTime::plus);
      }
    }
  }

  @Override
  public void decided(Result result) {
    if (result.judgement().verdict() != Verdict.MATCH) {
      keepOutput(log, result);
    }
    synchronized (this) {
      health.note(result);
      slow.note(result);
      rows.put(result.spec(), result.judgement());
      near.addAll(NearBound.in(result));
    }
    log.add(new Row(result.spec(), result.judgement()));
  }

  static void keepOutput(RunLog log, Result result) {
    result.wanted().ifPresent(run -> log.keepOutput(result.spec(), Side.REFERENCE, run));
    result.got().ifPresent(run -> log.keepOutput(result.spec(), Side.SUBJECT, run));
  }
}

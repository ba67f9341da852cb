package dev.specsweep.sweep.results;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.log.LogManifest;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.cache.AnswerCache;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.Batch;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.schedule.Event;
import dev.specsweep.sweep.testbed.Testbed;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One sweep of the suite under each subject: jobs out, events in, and from those the rows and the
 * logs. Closing it closes the logs, and after an interrupt shows what they had found.
 */
public final class Sweep implements AutoCloseable {
  /** The interpreters' folders are checked for at most this share of the time. */
  private static final int ONE_PART_IN = 100;

  private final String command;
  private final Engine engine;
  private final Stopwatch stopwatch;
  private final String started;
  private final Map<String, SubjectSweep> bySubject = new LinkedHashMap<>();
  private final List<SubjectSweep> toPrune = new ArrayList<>();

  /** The specs about which a short cut was wrong. */
  private final SortedMap<SpecId, Event.ShortCut> witnesses = new TreeMap<>();

  private boolean mayRestOnShortCuts;
  private long nextFolderCheck = System.nanoTime();

  public Sweep(String command, Engine engine, Stopwatch stopwatch, String started) {
    this.command = command;
    this.engine = engine;
    this.stopwatch = stopwatch;
    this.started = started;
  }

  /** Adds a subject, with a new log in the state folder. The sweep closes the cache. */
  public SubjectSweep add(Testbed testbed, ShortCuts shortCuts, UnaryOperator<LogManifest> more) {
    SubjectSweep sweep =
        add(testbed, shortCuts, testbed.project().state().startLog(command, Instant.now()));
    toPrune.add(sweep);
    begin(sweep, more);
    return sweep;
  }

  /** The same with a log of its own, which has been begun or must be. */
  public SubjectSweep add(Testbed testbed, ShortCuts shortCuts, RunLog log) {
    SubjectSweep sweep = new SubjectSweep(testbed, shortCuts, log, stopwatch, engine.workers());
    bySubject.put(testbed.name(), sweep);
    return sweep;
  }

  /** Writes in a subject's log what this sweep is of. */
  public void begin(SubjectSweep sweep, UnaryOperator<LogManifest> more) {
    Testbed testbed = sweep.testbed();
    LogManifest facts =
        LogManifest.of(
            command,
            testbed.project().state(),
            started,
            testbed.header(),
            engine.workers(),
            Spelling.of(testbed.isolation()),
            testbed.inputs().digests());
    sweep.log().begin(more.apply(facts), HostJson.of(HostFacts.read()));
  }

  /** Leaves the older logs alone, for a command that still needs them. */
  public void keepOlderLogs() {
    toPrune.clear();
  }

  /** Ends the phase in which specs ran. */
  public void endRuns() {
    stopwatch.mark(SummaryFigures.RUNS);
  }

  /** Each subject's share, by its name. */
  public Map<String, SubjectSweep> all() {
    return bySubject;
  }

  public List<SpecId> slowFirst(List<SpecId> specs) {
    return Order.slowFirst(specs, bySubject.values());
  }

  public List<SpecId> likelyFirst(List<SpecId> specs) {
    return Order.likelyFirst(specs, bySubject.values());
  }

  /**
   * Gives each selected spec its rows.
   *
   * @param first specs that do not wait until a large suite is put in order
   */
  public void run(String title, List<SpecId> first, UnaryOperator<List<SpecId>> order) {
    sweep(title, first, order, false);
  }

  /** The same, for those that one shard holds. */
  public void runShard(String title, Predicate<SpecId> holds) {
    sweep(title, List.of(), specs -> slowFirst(specs.stream().filter(holds).toList()), true);
  }

  private void sweep(
      String title, List<SpecId> first, UnaryOperator<List<SpecId>> order, boolean isShard) {
    for (SubjectSweep sweep : bySubject.values()) {
      sweep.testbed().requireTestable();
      engine.prove(sweep.testbed());
    }
    if (!first.isEmpty()) {
      runUndecided(title, first, UnaryOperator.identity());
    }
    toPrune.forEach(sweep -> sweep.testbed().project().state().prune(sweep.log()));
    bySubject.values().forEach(sweep -> mayRestOnShortCuts |= sweep.resume());
    List<SpecId> specs =
        order.apply(
            bySubject.values().stream()
                .flatMap(sweep -> sweep.selection().specs().stream())
                .sorted()
                .distinct()
                .toList());
    stopwatch.mark("prepare");
    runUndecided(title, specs, UnaryOperator.identity());
    if (mayRestOnShortCuts && !witnesses.isEmpty()) {
      bySubject
          .values()
          .forEach(
              sweep ->
                  sweep.startOver(
                      witnesses.firstKey(), requireNonNull(witnesses.get(witnesses.firstKey()))));
      runUndecided("without short cuts", specs, ShortCuts::untaken);
    }
    endRuns();
    bySubject.forEach(
        (name, sweep) -> BySubject.about(name, () -> sweep.conclude(engine, isShard)));
  }

  private void runUndecided(String title, List<SpecId> specs, UnaryOperator<ShortCuts> allowed) {
    List<Job> jobs = new ArrayList<>();
    List<Judgement> done = new ArrayList<>();
    for (SpecId spec : specs) {
      for (SubjectSweep sweep : bySubject.values()) {
        Judgement row = sweep.rows().get(spec);
        if (row != null) {
          done.add(row);
        } else if (sweep.selection().full() || sweep.selection().has(spec)) {
          jobs.add(Job.of(spec, sweep.testbed()).using(allowed.apply(sweep.shortCuts)));
        }
      }
    }
    jobs.replaceAll(job -> sweepOf(job).history.applyTo(job));
    chooseAudits(jobs);
    engine.run(
        title,
        jobs,
        done,
        job -> sweepOf(job).history.usualTime(job.id()),
        this::store,
        this::take);
  }

  /**
   * A sample of those in batches, and of the others that may take a short cut, runs alone as well.
   * A spec that takes ten times as long is drawn a tenth as often.
   */
  private void chooseAudits(List<Job> jobs) {
    IntStream.range(0, jobs.size())
        .boxed()
        .filter(
            i ->
                jobs.get(i).shortCuts().applyTo(jobs.get(i).id())
                    && jobs.get(i).settings().skip().isEmpty())
        .collect(
            Collectors.groupingBy(i -> List.of(jobs.get(i).subject(), Batch.admits(jobs.get(i)))))
        .values()
        .forEach(
            alike -> {
              Job first = jobs.get(alike.get(0));
              boolean isBatch = Batch.admits(first);
              int audits = first.shortCuts().auditsAmong(alike.size(), isBatch);
              Map<Integer, Double> lots = new HashMap<>();
              alike.forEach(
                  i ->
                      lots.put(
                          i,
                          ThreadLocalRandom.current().nextExponential()
                              * sweepOf(first)
                                  .history
                                  .usualTime(jobs.get(i).id())
                                  .orElse(Duration.ofMillis(1))
                                  .toNanos()));
              alike.sort(Comparator.comparing(lots::get));
              for (int i : alike.subList(0, Math.min(alike.size(), audits))) {
                ShortCuts own = jobs.get(i).shortCuts();
                jobs.set(
                    i,
                    jobs.get(i).using(audits < alike.size() ? own.withAudit() : own.unbatched()));
              }
            });
  }

  private SubjectSweep sweepOf(Job job) {
    return requireNonNull(bySubject.get(job.subject()));
  }

  /**
   * Workers write the bulk of the logs, which would otherwise hold up the one thread that decides.
   */
  private void store(Event event) {
    if (event instanceof Event.Finished finished) {
      sweepOf(finished.attempt().job()).store(finished);
    } else if (event instanceof Event.Discarded discarded) {
      sweepOf(discarded.attempt().job()).use.log(discarded.attempt(), true);
    }
  }

  private void take(Event event) {
    if (event instanceof Event.Finished finished) {
      mayRestOnShortCuts |= finished.attempt().tookAShortCut();
      Event.ShortCut finding = finished.shortCut();
      if ((finding == Event.ShortCut.STALE_CACHE || finding == Event.ShortCut.BATCH_HID_A_MOVE)
          && witnesses.put(finished.result().spec(), finding) == null
          && witnesses.size() == 1) {
        // This is done at once, since the sweep may not end, or may not reach every spec.
        bySubject.values().forEach(sweep -> sweep.log().noteStaleCache());
        bySubject.values().forEach(sweep -> sweep.shortCuts.cache().clear());
      }
      sweepOf(finished.attempt().job()).take(finished);
    } else if (event instanceof Event.Discarded discarded) {
      sweepOf(discarded.attempt().job()).use.charge(discarded.attempt());
    } else if (System.nanoTime() - nextFolderCheck >= 0) {
      long start = System.nanoTime();
      bySubject.values().forEach(sweep -> sweep.testbed().inputs().guard().checkFolders(false));
      nextFolderCheck = start + ONE_PART_IN * (System.nanoTime() - start);
    }
  }

  /**
   * Runs some of a subject's specs once more, each alone. The log has these runs as discarded,
   * since no row rests on them.
   */
  public void repeatAlone(SubjectSweep sweep, List<SpecId> specs, Consumer<Result> results) {
    if (specs.isEmpty()) {
      return;
    }
    // Should the reference have moved them, `run` must not find its old answers in the cache.
    ShortCuts shortCuts = ShortCuts.open(sweep.testbed(), Optional.empty(), Optional.empty());
    try (AnswerCache cache = shortCuts.cache()) {
      List<Job> jobs =
          specs.stream().map(spec -> Job.of(spec, sweep.testbed()).using(shortCuts)).toList();
      engine
          .withWorkers(1)
          .run(
              "repeating what moved",
              jobs,
              List.of(),
              job -> Optional.empty(),
              event -> store(discarded(event)),
              event -> {
                if (event instanceof Event.Finished finished) {
                  results.accept(finished.result());
                }
                take(discarded(event));
              });
    }
    endRuns();
  }

  private static Event discarded(Event event) {
    return event instanceof Event.Finished finished
        ? new Event.Discarded(finished.attempt())
        : event;
  }

  @Override
  public void close() {
    bySubject.values().forEach(SubjectSweep::close);
    if (engine.context().interrupt().getAsBoolean()
        && bySubject.values().stream().anyMatch(SubjectSweep::hasRecord)) {
      int done = 0;
      int total = 0;
      for (SubjectSweep sweep : bySubject.values()) {
        done += (int) sweep.selection().specs().stream().filter(sweep.rows()::containsKey).count();
        total += sweep.selection().specs().size();
      }
      engine
          .context()
          .progress()
          .interrupted(
              done,
              total,
              BySubject.map(
                  bySubject,
                  sweep -> sweep.moves().stream().filter(sweep.selection()::concerns).toList()));
    }
  }
}

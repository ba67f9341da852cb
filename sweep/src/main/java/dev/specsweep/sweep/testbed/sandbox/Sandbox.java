package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Runner;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where one worker's runs take place: in private views, or in a tree on the host. */
public final class Sandbox implements AutoCloseable {
  final Runner runner;
  final Sandboxes owner;
  final BooleanSupplier stopping;

  /** The guard of a tree on the host, if any write there is this worker's. */
  final Optional<SharedTree> alone;

  /** The same, if other workers are in that tree too. */
  final Optional<SharedTree> withOthers;

  private final Places places;
  private final RunSeries series = new RunSeries(this);
  private Meetings.@Nullable Visit visit;

  Sandbox(
      Sandboxes owner,
      Runner runner,
      Places places,
      Optional<SharedTree> guard,
      boolean soleUser,
      BooleanSupplier stopping) {
    this.owner = owner;
    this.runner = runner;
    this.places = places;
    this.alone = soleUser ? guard : Optional.empty();
    this.withOthers = soleUser ? Optional.empty() : guard;
    this.stopping = stopping;
  }

  public Places places() {
    return places;
  }

  public Runner runner() {
    return runner;
  }

  /** Does some work in a tree that nothing had written to when it began. */
  public void inACleanTree(Runnable work) {
    alone.or(() -> withOthers).ifPresentOrElse(tree -> tree.within(work), work);
  }

  /**
   * Runs some jobs, and notes whether they may meet others on the host.
   *
   * @param spells whether their programs hold a text
   */
  public void visiting(Predicate<String> spells, Runnable jobs) {
    try (Meetings.Visit begun = owner.meetings().enter(spells)) {
      visit = begun;
      jobs.run();
    }
  }

  /** Whether a fixed port or temp file has been in use since those jobs began. */
  public boolean hasMet() {
    return visit != null && visit.met();
  }

  void takesAPort() {
    if (visit != null) {
      visit.takesAPort();
    }
  }

  /** Whether something has written since then to a tree that others share. That spoils all runs. */
  public boolean isSpoilt() {
    return withOthers.filter(SharedTree::isWritten).isPresent();
  }

  /** How many jobs it would like to {@linkplain #expect hear of} at once. */
  public int appetite() {
    return series.length();
  }

  /**
   * Tells it the runs that some jobs are sure to ask for, which it may make ahead.
   *
   * @param taken is told at once how many of the jobs must now ask here, at least one
   */
  public void expect(List<List<Request>> jobs, IntConsumer taken) {
    series.run(jobs, taken);
  }

  /**
   * Makes a run, or hands over the one that was made ahead. The caller closes it.
   *
   * @throws Cancelled if the worker is to stop, or the tree is spoilt
   */
  public CapturedRun run(Request request) {
    return series.take(request).orElseGet(() -> CapturedRun.of(request, this));
  }

  @Override
  public void close() {
    series.forget();
    owner.takeBack(runner);
  }
}

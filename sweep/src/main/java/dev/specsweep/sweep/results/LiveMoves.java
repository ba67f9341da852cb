package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.spec.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Holds each result against the record as it comes. */
final class LiveMoves {
  private final SortedMap<SpecId, Judgement> recorded;
  private final Selection selection;
  private final Consumer<List<Move>> listener;
  private final SortedMap<SpecId, List<Move>> byJob = new TreeMap<>();

  LiveMoves(SweepRecord record, Selection selection, Consumer<List<Move>> listener) {
    this.recorded = record.judgements();
    this.selection = selection;
    this.listener = listener;
  }

  Optional<Judgement> recorded(SpecId spec) {
    return Optional.ofNullable(recorded.get(spec));
  }

  /** Notes the rows of specs that are gone. */
  void noteGone() {
    selection
        .gone(recorded.keySet())
        .forEach(row -> add(row, List.of(new Move(row, recorded(row), Optional.empty()))));
  }

  /** Says whether any of a result's rows moved. */
  boolean note(Result result) {
    SpecId job = result.spec();
    NavigableMap<SpecId, Judgement> before = new TreeMap<>();
    recorded(job).ifPresent(row -> before.put(job, row));
    if (selection.split().isEmpty()) {
      before.putAll(job.casesIn(recorded));
    }
    NavigableMap<SpecId, Judgement> after = new TreeMap<>();
    result.forEachRow(after::put);
    List<Move> moves = Move.between(before, after);
    add(job, moves);
    return !moves.isEmpty();
  }

  private void add(SpecId job, List<Move> moves) {
    // A sweep that finds its cache stale decides each spec twice.
    List<Move> told = moves.isEmpty() ? byJob.remove(job) : byJob.put(job, moves);
    if (!moves.isEmpty() && !moves.equals(told)) {
      listener.accept(moves);
    }
  }

  /** In the record's order. */
  List<Move> all() {
    return byJob.values().stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparing(Move::spec))
        .toList();
  }
}

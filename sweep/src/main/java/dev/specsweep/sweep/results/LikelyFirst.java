package dev.specsweep.sweep.results;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.expect.Sidecars;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The order in which a failure is likely to show soonest. No order changes a row. */
final class LikelyFirst {
  private static final int MOST_EDITED = 50;

  /** A spec that fails already has less to lose, so such specs get one turn in so many. */
  private static final int TURNS_PER_FAILING = 4;

  private static final long SLOW_NANOS = 500_000_000;

  private record Turn(SpecId spec, long nanos, boolean passes) {}

  private LikelyFirst() {}

  /**
   * Those that moved lately, those edited since the record was written, and then the quickest of
   * each group in turn.
   */
  static List<SpecId> order(List<SpecId> specs, Collection<Sweep> sweeps) {
    Sweep first = sweeps.iterator().next();
    Set<SpecId> order = new LinkedHashSet<>();
    sweeps.forEach(
        sweep -> order.addAll(sweep.testbed().project().state().recall(StateFolder.Memory.MOVED)));
    order.retainAll(order.isEmpty() ? Set.of() : new HashSet<>(specs));
    order.addAll(Sidecars.owners(edited(first), specs));
    return Stream.of(order, byTurns(specs, first)).flatMap(Collection::stream).distinct().toList();
  }

  /** The newest first. */
  private static List<String> edited(Sweep sweep) {
    long recorded;
    try {
      recorded = FileStamp.ofTarget(sweep.testbed().project().record().verdicts()).changedNanos();
    } catch (IOException e) {
      return List.of();
    }
    return sweep.selection().suite().entries().entrySet().stream()
        .filter(entry -> entry.getValue().isFile() && entry.getValue().changedNanos() > recorded)
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().changedNanos()))
        .limit(MOST_EDITED)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<SpecId> byTurns(List<SpecId> specs, Sweep sweep) {
    Map<String, List<Turn>> groups = new LinkedHashMap<>();
    List<Turn> slow = new ArrayList<>();
    for (SpecId spec : specs) {
      Turn turn =
          new Turn(
              spec,
              sweep.usualTime(spec).map(Duration::toNanos).orElse(0L),
              sweep.recorded(spec).map(row -> row.isMatch() || row.sumsUpCases()).orElse(true));
      (turn.nanos > SLOW_NANOS
              ? slow
              : groups.computeIfAbsent(
                  spec.isCase() ? spec.file() : spec.group(), absent -> new ArrayList<>()))
          .add(turn);
    }
    SortedMap<Integer, List<SpecId>> rounds = new TreeMap<>();
    for (List<Turn> group : groups.values()) {
      group.sort(Comparator.comparingLong(Turn::nanos));
      int passing = 0;
      int failing = 0;
      for (Turn turn : group) {
        rounds
            .computeIfAbsent(
                turn.passes ? passing++ : TURNS_PER_FAILING * ++failing,
                absent -> new ArrayList<>())
            .add(turn.spec);
      }
    }
    slow.sort(Comparator.comparingLong(Turn::nanos));
    return Stream.concat(
            rounds.values().stream().flatMap(List::stream), slow.stream().map(Turn::spec))
        .toList();
  }
}

package dev.specsweep.sweep.results;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.testbed.Testbed;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The orders in which specs are started. No order changes a row. */
final class Order {
  private static final int MOST_SLOW = 256;
  private static final int TIMES_THE_MEAN = 3;
  private static final long LEAST_SLOW_NANOS = 100_000_000;
  private static final long TOO_SLOW_TO_TRY_FIRST_NANOS = 500_000_000;
  private static final int MOST_EDITED = 50;

  /** A spec that fails already has less to lose, so such specs get one turn in so many. */
  private static final int TURNS_PER_FAILING = 4;

  private record Timed(SpecId spec, long nanos) {}

  private Order() {}

  private static List<Timed> timed(List<SpecId> specs, Collection<SubjectSweep> sweeps) {
    List<Timed> timed = new ArrayList<>(specs.size());
    for (SpecId spec : specs) {
      long nanos = 0;
      for (SubjectSweep sweep : sweeps) {
        nanos += sweep.history.usualTime(spec).orElse(Duration.ZERO).toNanos();
      }
      timed.add(new Timed(spec, nanos));
    }
    return timed;
  }

  /**
   * First the few that took far longer than the rest, so that none is left running alone at the
   * end. The rest keep their order, and with it their locality.
   */
  static List<SpecId> slowFirst(List<SpecId> specs, Collection<SubjectSweep> sweeps) {
    List<Timed> timed = timed(specs, sweeps);
    double least =
        Math.max(
            LEAST_SLOW_NANOS,
            TIMES_THE_MEAN * timed.stream().mapToLong(Timed::nanos).average().orElse(0));
    Set<SpecId> slow =
        timed.stream()
            .filter(one -> one.nanos >= least)
            .sorted(Comparator.comparingLong(one -> -one.nanos))
            .limit(MOST_SLOW)
            .map(Timed::spec)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    return slow.isEmpty()
        ? specs
        : Stream.concat(slow.stream(), specs.stream().filter(spec -> !slow.contains(spec)))
            .toList();
  }

  /**
   * So that a failure shows soon: those that moved lately, those edited since the record was
   * written, and then the quickest of each group in turn.
   */
  static List<SpecId> likelyFirst(List<SpecId> specs, Collection<SubjectSweep> sweeps) {
    SubjectSweep first = sweeps.iterator().next();
    Set<SpecId> order = new LinkedHashSet<>();
    sweeps.forEach(sweep -> order.addAll(sweep.history.moved()));
    order.retainAll(order.isEmpty() ? Set.of() : new HashSet<>(specs));
    order.addAll(Sidecars.owners(edited(first.testbed()), specs));
    return Stream.of(order, byTurns(timed(specs, List.of(first)), first))
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }

  /** The newest first. */
  private static List<String> edited(Testbed testbed) {
    long recorded;
    try {
      recorded = FileStamp.ofTarget(testbed.project().record().verdicts()).changedNanos();
    } catch (IOException e) {
      return List.of();
    }
    return testbed.suite().listing().entries().entrySet().stream()
        .filter(entry -> entry.getValue().isFile() && entry.getValue().changedNanos() > recorded)
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().changedNanos()))
        .limit(MOST_EDITED)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<SpecId> byTurns(List<Timed> specs, SubjectSweep sweep) {
    Map<String, List<Timed>> groups = new LinkedHashMap<>();
    List<Timed> slow = new ArrayList<>();
    for (Timed one : specs) {
      String group = one.spec.isCase() ? one.spec.file() : one.spec.group();
      (one.nanos > TOO_SLOW_TO_TRY_FIRST_NANOS
              ? slow
              : groups.computeIfAbsent(group, absent -> new ArrayList<>()))
          .add(one);
    }
    SortedMap<Integer, List<SpecId>> rounds = new TreeMap<>();
    for (List<Timed> group : groups.values()) {
      group.sort(Comparator.comparingLong(Timed::nanos));
      int passing = 0;
      int failing = 0;
      for (Timed one : group) {
        boolean passes =
            sweep.recorded(one.spec).map(row -> row.isMatch() || row.sumsUpCases()).orElse(true);
        rounds
            .computeIfAbsent(
                passes ? passing++ : TURNS_PER_FAILING * ++failing, absent -> new ArrayList<>())
            .add(one.spec);
      }
    }
    slow.sort(Comparator.comparingLong(Timed::nanos));
    return Stream.concat(
            rounds.values().stream().flatMap(List::stream), slow.stream().map(Timed::spec))
        .toList();
  }
}

package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.spec.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The bugs of one subject that a hunt knows of, and which failures are worth a closer look. */
final class Bugs {
  /** So many of the record's specs are reduced, to see whether one has a bug that was found. */
  private static final int MOST_SUSPECTS = 3;

  /** Each takes as long as hundreds of tries. */
  private static final int MOST_STACKS = 300;

  /** A bug, and how many tries showed it. */
  static final class Bug {
    final List<ReducedFailure> reductions = new ArrayList<>();
    long count;
  }

  /**
   * How many failures of a kind looked known, and the next of them that is reduced all the same.
   */
  private static final class Doubt {
    long seen;
    long next = 1;
    long gap = 1;
  }

  private final FailureConfirmer confirmer;
  private final Map<String, List<SpecId>> recorded = new HashMap<>();
  private final List<Bug> bugs = new ArrayList<>();
  private final Map<String, Doubt> doubts = new HashMap<>();

  /** The bugs of the places at which whole programs crashed. */
  private final Map<String, Bug> byPlace = new HashMap<>();

  private int stacks;

  /** The earlier findings that now pass. */
  final Set<Path> fixed = new TreeSet<>();

  /** Stands for all those that the record names by the subject's own message. */
  private final Bug inTheRecord = new Bug();

  Bugs(FailureConfirmer confirmer, List<Row> rows) {
    this.confirmer = confirmer;
    rows.stream()
        .filter(row -> !row.judgement().isMatch())
        .forEach(
            row ->
                Symptom.kindsOf(row)
                    .forEach(
                        kind ->
                            recorded
                                .computeIfAbsent(kind, absent -> new ArrayList<>())
                                .add(row.spec())));
  }

  FailureConfirmer confirmer() {
    return confirmer;
  }

  /** Takes in a bug that is not to be reported. */
  Bug add(ReducedFailure reduced) {
    Bug bug = like(reduced).orElseGet(Bug::new);
    if (bug.reductions.isEmpty()) {
      bugs.add(bug);
    }
    bug.reductions.add(reduced);
    return bug;
  }

  /**
   * Counts a failure to its bug, which it gives. Empty if the failure is not real.
   *
   * @param found is told of a bug that is new
   */
  Optional<Bug> take(String program, Symptom symptom, BiConsumer<Bug, ReducedFailure> found) {
    if (symptom.named() && recorded.containsKey(symptom.kind())) {
      return Optional.of(inTheRecord);
    }
    String place =
        symptom.judgement().verdict() == Verdict.CRASH && !symptom.named() && stacks++ < MOST_STACKS
            ? confirmer.placeOf(program)
            : "";
    Optional<Bug> there = place.isEmpty() ? Optional.empty() : bugAt(place);
    if (there.isPresent()) {
      return there;
    }
    Set<String> forms = Vocabulary.formsIn(program);
    Optional<Bug> likely =
        place.isEmpty() ? first(reduced -> reduced.mayExplain(symptom, forms)) : Optional.empty();
    Doubt doubt =
        symptom.named() ? new Doubt() : doubts.computeIfAbsent(symptom.kind(), kind -> new Doubt());
    // A large program has the marks of any bug, and may still show a new one.
    if ((likely.isPresent() || symptom.isBound())
        && (symptom.named() || ++doubt.seen < doubt.next)) {
      return likely;
    }
    Optional<Result> confirmed = confirmer.confirm(program);
    if (confirmed.isEmpty()) {
      return Optional.empty();
    }
    Optional<ReducedFailure> reduced =
        confirmer.reduce(
            confirmed.get(),
            partial -> {
              if (likely.isEmpty()) {
                found.accept(new Bug(), partial);
              }
            });
    boolean isNew;
    try {
      isNew = reduced.filter(one -> like(one).isEmpty() && !isRecorded(one)).isPresent();
    } catch (Cancelled e) {
      // Nothing has shown it to be known, so it is kept.
      found.accept(new Bug(), reduced.orElseThrow());
      throw e;
    }
    if (likely.isPresent() || symptom.isBound()) {
      doubt.gap = isNew ? doubt.gap : 2 * doubt.gap;
      doubt.next = doubt.seen + doubt.gap;
    }
    Optional<Bug> bug = reduced.map(this::add);
    bug.ifPresent(it -> byPlace.put(place, it));
    if (isNew) {
      found.accept(bug.orElseThrow(), reduced.orElseThrow());
    }
    return bug;
  }

  private Optional<Bug> like(ReducedFailure reduced) {
    return first(reduced::isLike);
  }

  private Optional<Bug> bugAt(String place) {
    return Optional.ofNullable(byPlace.get(place))
        .or(() -> first(reduced -> reduced.place().equals(place)));
  }

  private Optional<Bug> first(Predicate<ReducedFailure> test) {
    return bugs.stream().filter(bug -> bug.reductions.stream().anyMatch(test)).findFirst();
  }

  /**
   * A row says too little of a wrong value, so the smallest specs that may have this bug are
   * reduced too.
   */
  private boolean isRecorded(ReducedFailure reduced) {
    List<SpecId> specs = recorded.getOrDefault(reduced.symptom().kind(), new ArrayList<>());
    if (reduced.symptom().named()) {
      return !specs.isEmpty();
    }
    Selection selection = confirmer.testbed().selection();
    SuiteFiles files = confirmer.testbed().files(Map.of());
    List<Map.Entry<SpecId, String>> suspects =
        specs.stream()
            .filter(spec -> selection.exists(selection.jobOf(spec)))
            .map(spec -> Map.entry(spec, files.require(selection.jobOf(spec))))
            .filter(spec -> Vocabulary.formsIn(spec.getValue()).containsAll(reduced.marks()))
            .sorted(Comparator.comparingInt(spec -> spec.getValue().length()))
            .limit(MOST_SUSPECTS)
            .toList();
    for (Map.Entry<SpecId, String> suspect : suspects) {
      specs.remove(suspect.getKey());
      confirmer
          .confirm(suspect.getValue())
          .flatMap(result -> confirmer.reduce(result, partial -> {}))
          .ifPresent(this::add);
      if (like(reduced).isPresent()) {
        return true;
      }
    }
    return false;
  }
}

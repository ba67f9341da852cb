package dev.specsweep.record.diff;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Ranking;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A spec whose row differs between two records, or that was renamed. It is missing from at most one
 * of them.
 *
 * @param from its name before, if that was another
 */
public record Move(
    SpecId spec,
    Optional<Judgement> before,
    Optional<Judgement> after,
    InSuite inSuite,
    Optional<SpecId> from) {
  /** Regressions first. A stable sort by it keeps the record's order otherwise. */
  public static final Comparator<Move> WORST_FIRST =
      Comparator.comparing(Move::kind).thenComparing(move -> move.direction() != Direction.WORSE);

  public Move(SpecId spec, Optional<Judgement> before, Optional<Judgement> after) {
    this(spec, before, after, InSuite.UNCHANGED, Optional.empty());
  }

  /** What the specs' digests show to have happened to the spec itself. */
  public enum InSuite {
    UNCHANGED,
    ADDED,
    REMOVED,
    EDITED,
    RENAMED
  }

  /** The sorts of move, in the order in which they are listed. */
  public enum Kind {
    REGRESSED,
    CHANGED,
    FIXED,
    NEW,
    GONE,
    RENAMED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Which way a row went. */
  public enum Direction {
    BETTER,
    WORSE,
    NEITHER;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Every move from one record to another. Across formats, only verdicts can be compared. */
  public static List<Move> between(SweepRecord before, SweepRecord after) {
    List<Move> moves = between(before.judgements(), after.judgements());
    return before.header().version() == after.header().version()
        ? moves
        : moves.stream()
            .filter(
                move ->
                    !move.before.map(Judgement::verdict).equals(move.after.map(Judgement::verdict)))
            .toList();
  }

  /** Every move from one set of rows to another, in the record's order. */
  public static List<Move> between(
      SortedMap<SpecId, Judgement> before, SortedMap<SpecId, Judgement> after) {
    List<Move> moves = new ArrayList<>();
    Deque<Map.Entry<SpecId, Judgement>> old = new ArrayDeque<>(before.entrySet());
    Supplier<Move> gone =
        () ->
            new Move(
                old.element().getKey(), Optional.of(old.remove().getValue()), Optional.empty());
    after.forEach(
        (spec, now) -> {
          while (!old.isEmpty() && old.element().getKey().compareTo(spec) < 0) {
            moves.add(gone.get());
          }
          Optional<Judgement> was =
              !old.isEmpty() && old.element().getKey().equals(spec)
                  ? Optional.of(old.remove().getValue())
                  : Optional.empty();
          if (!was.equals(Optional.of(now))) {
            moves.add(new Move(spec, was, Optional.of(now)));
          }
        });
    while (!old.isEmpty()) {
      moves.add(gone.get());
    }
    return moves;
  }

  /** As in "3 rows moved (2 fixed, 1 new)". */
  public static String describe(List<Move> moves) {
    Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
    moves.forEach(move -> counts.merge(move.kind(), 1, Integer::sum));
    return moves.isEmpty()
        ? "no row moved"
        : moves.size()
            + (moves.size() == 1 ? " row" : " rows")
            + " moved "
            + counts.entrySet().stream()
                .map(kind -> kind.getValue() + " " + kind.getKey().label())
                .collect(joining(", ", "(", ")"));
  }

  /** What in the suite may explain it. */
  public Optional<String> why() {
    return from.map(old -> "renamed from " + old.name())
        .or(() -> Optional.of("spec edited").filter(why -> inSuite == InSuite.EDITED));
  }

  /** Its name, and any that it had before. */
  public Stream<SpecId> names() {
    return Stream.concat(Stream.of(spec), from.stream());
  }

  public Kind kind() {
    if (before.isEmpty() || after.isEmpty()) {
      return before.isEmpty() ? Kind.NEW : Kind.GONE;
    }
    return before.equals(after)
        ? Kind.RENAMED
        : matches(after) ? Kind.FIXED : matches(before) ? Kind.REGRESSED : Kind.CHANGED;
  }

  /** Whether a ratchet lets this move through. */
  public boolean isImprovement() {
    if (before.isEmpty() || after.isEmpty()) {
      return after.isEmpty() ? !matches(before) : matches(after);
    }
    return before.equals(after) || direction() == Direction.BETTER;
  }

  public Direction direction() {
    if (before.isEmpty() || after.isEmpty()) {
      return Direction.NEITHER;
    }
    return Ranking.isAbove(after.get(), before.get())
        ? Direction.BETTER
        : Ranking.isAbove(before.get(), after.get()) ? Direction.WORSE : Direction.NEITHER;
  }

  private static boolean matches(Optional<Judgement> row) {
    return row.isPresent() && row.get().verdict() == Verdict.MATCH;
  }
}

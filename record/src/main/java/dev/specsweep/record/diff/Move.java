package dev.specsweep.record.diff;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Direction;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cases.CaseNames;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.record.store.SpecId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    Direction direction,
    InSuite inSuite,
    Optional<SpecId> from) {
  /** Regressions first, and fixes next. A stable sort by it keeps the record's order otherwise. */
  public static final Comparator<Move> WORST_FIRST =
      Comparator.comparing((Move move) -> move.direction() != Direction.WORSE)
          .thenComparing(Move::isNeutral)
          .thenComparing(Move::kind);

  /** A move on its own. To add a spec that passes is better, and so is to delete one that fails. */
  public Move(SpecId spec, Optional<Judgement> before, Optional<Judgement> after) {
    this(
        spec,
        before,
        after,
        before.isPresent() && after.isPresent()
            ? Direction.of(before.get(), after.get())
            : matches(after) || (after.isEmpty() && !matches(before))
                ? Direction.BETTER
                : Direction.NEITHER,
        InSuite.UNCHANGED,
        Optional.empty());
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
    FIXED,
    CHANGED,
    NEW,
    GONE,
    RENAMED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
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
    moves.replaceAll(move -> move.isOfACase() ? move.going(move.inItsFile(before, after)) : move);
    // A file that dies either way has got further if it now passes a case, and has lost none.
    Set<SpecId> further = new HashSet<>();
    moves.stream()
        .filter(move -> move.spec.isCase() && matches(move.after))
        .map(move -> move.spec.wholeFile())
        .filter(file -> dies(before.get(file)) && dies(after.get(file)))
        .forEach(further::add);
    moves.stream()
        .filter(move -> move.direction == Direction.WORSE)
        .forEach(move -> further.remove(move.spec.wholeFile()));
    moves.replaceAll(move -> further.contains(move.spec) ? move.going(Direction.BETTER) : move);
    return moves;
  }

  private static boolean dies(@Nullable Judgement row) {
    return row != null && row.compared() && !row.isMatch() && !Direction.answers(row);
  }

  /** Whether a case came or went. */
  boolean isOfACase() {
    return spec.isCase() && (before.isEmpty() || after.isEmpty());
  }

  /** A case that a run reports comes and goes by the subject's doing, so its file's rows decide. */
  private Direction inItsFile(Map<SpecId, Judgement> was, Map<SpecId, Judgement> is) {
    Judgement fileWas = was.get(spec.wholeFile());
    Judgement fileIs = is.get(spec.wholeFile());
    if (fileWas == null || fileIs == null || matches(after)) {
      return direction;
    }
    if (after.isPresent()) {
      boolean ranToItsEnd = fileWas.isMatch() || fileWas.where().has(Where.Aspect.CASES);
      if (ranToItsEnd) {
        return after.get().compared() ? Direction.WORSE : Direction.NEITHER;
      }
      return Direction.of(fileWas, fileIs) == Direction.BETTER
          ? Direction.BETTER
          : Direction.NEITHER;
    }
    // A subtest has a row only until it passes.
    boolean passes =
        CaseNames.testOfSubtest(spec.caseName())
            .map(spec::withCase)
            .map(is::get)
            .filter(Judgement::isMatch)
            .isPresent();
    return matches(before) ? Direction.WORSE : passes ? Direction.BETTER : Direction.NEITHER;
  }

  Move going(Direction other) {
    return new Move(spec, before, after, other, inSuite, from);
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
    return before.equals(after) || direction == Direction.BETTER;
  }

  /** Whether a spec that stays in the suite is neither better nor worse. */
  public boolean isNeutral() {
    return kind() == Kind.RENAMED || (kind() == Kind.CHANGED && direction == Direction.NEITHER);
  }

  /** Whether it is worse. A row that only sums up its cases leaves that to theirs. */
  public boolean isLoss() {
    return direction == Direction.WORSE && after.filter(Judgement::sumsUpCases).isEmpty();
  }

  private static boolean matches(Optional<Judgement> row) {
    return row.isPresent() && row.get().verdict() == Verdict.MATCH;
  }
}

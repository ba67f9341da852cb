package dev.specsweep.record.diff;

import dev.specsweep.classifier.Direction;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Tells the suite's changes from the interpreter's, by the specs' digests. A case that a run
 * reports has its file's.
 *
 * @param before gives the digest of a spec that the suite had, and {@code now} of one that it has
 */
public record SuiteChanges(
    Function<SpecId, Optional<String>> before, Function<SpecId, Optional<String>> now) {
  /** For a record that keeps no digests. */
  public static final SuiteChanges UNKNOWN =
      new SuiteChanges(spec -> Optional.empty(), spec -> Optional.empty());

  /** The moves from one record to another. Against format 1, only verdicts can be compared. */
  public List<Move> between(SweepRecord was, SweepRecord is) {
    return between(was.judgements(), is.judgements()).stream()
        .filter(
            move ->
                was.header().version().hasPlaces() == is.header().version().hasPlaces()
                    || move.from().isPresent()
                    || !move.before()
                        .map(Judgement::verdict)
                        .equals(move.after().map(Judgement::verdict)))
        .toList();
  }

  /** The moves between some rows, each with what happened to its spec. A renamed row has one. */
  public List<Move> between(SortedMap<SpecId, Judgement> was, SortedMap<SpecId, Judgement> is) {
    List<Move> plain = Move.between(was, is);
    Map<SpecId, SpecId> renamed = renames(plain, was, is);
    if (renamed.isEmpty()) {
      return plain.stream().map(move -> explained(move, move.spec())).toList();
    }
    SortedMap<SpecId, Judgement> underNewNames = new TreeMap<>();
    Map<SpecId, SpecId> oldNames = new HashMap<>();
    renamed.forEach((old, name) -> oldNames.put(name, old));
    was.forEach((spec, row) -> underNewNames.put(under(spec, renamed), row));
    SortedMap<SpecId, Move> moves = new TreeMap<>();
    underNewNames.forEach(
        (spec, row) -> {
          if (!under(spec, oldNames).equals(spec)) {
            moves.put(spec, new Move(spec, Optional.of(row), Optional.of(row)));
          }
        });
    Move.between(underNewNames, is).forEach(move -> moves.put(move.spec(), move));
    return moves.values().stream()
        .map(move -> explained(move, under(move.spec(), oldNames)))
        .toList();
  }

  /** An edit may have added or removed a case, which is then no loss. */
  private Move explained(Move move, SpecId old) {
    boolean isRenamed = !old.equals(move.spec());
    boolean isEdited =
        isRenamed
            ? !before.apply(unit(old)).equals(now.apply(unit(move.spec())))
            : known(move) == Move.InSuite.EDITED;
    return new Move(
        move.spec(),
        move.before(),
        move.after(),
        isEdited && move.isOfACase() && move.isLoss() ? Direction.NEITHER : move.direction(),
        isRenamed ? Move.InSuite.RENAMED : known(move),
        Optional.of(old).filter(it -> isRenamed));
  }

  private static SpecId under(SpecId row, Map<SpecId, SpecId> names) {
    SpecId file = names.get(row.wholeFile());
    return names.getOrDefault(row, file == null ? row : file.withCase(row.caseName()));
  }

  /** The spec that has the digest for a row. */
  private SpecId unit(SpecId row) {
    return before.apply(row).isPresent() || now.apply(row).isPresent() ? row : row.wholeFile();
  }

  /** A row may lack a digest, if that was never noted or the row is only a platform's. */
  private Move.InSuite known(Move move) {
    if (!equals(UNKNOWN) && move.after().isEmpty() && now.apply(unit(move.spec())).isEmpty()) {
      return Move.InSuite.REMOVED;
    }
    Move.InSuite change = change(move.spec());
    return change == Move.InSuite.ADDED && move.before().isPresent()
        ? Move.InSuite.UNCHANGED
        : change;
  }

  private Move.InSuite change(SpecId row) {
    Optional<String> was = before.apply(unit(row));
    Optional<String> is = now.apply(unit(row));
    return was.equals(is)
        ? Move.InSuite.UNCHANGED
        : was.isEmpty()
            ? Move.InSuite.ADDED
            : is.isEmpty() ? Move.InSuite.REMOVED : Move.InSuite.EDITED;
  }

  /**
   * Pairs a spec that went with one that came and has its digest. Twins pair up by the most of
   * their paths' ends that tells them apart, or else in order. Of the rest, two files pair up if
   * they alone share the end of a path.
   */
  private Map<SpecId, SpecId> renames(
      List<Move> moves, SortedMap<SpecId, Judgement> was, SortedMap<SpecId, Judgement> is) {
    Set<SpecId> gone = units(moves, Move.Kind.GONE, Move.InSuite.REMOVED);
    Set<SpecId> added = units(moves, Move.Kind.NEW, Move.InSuite.ADDED);
    Map<SpecId, SpecId> renamed = new HashMap<>();
    Function<SpecId, String> oldText = spec -> before.apply(spec).orElseThrow();
    Function<SpecId, String> newText = spec -> now.apply(spec).orElseThrow();
    for (int names = 0, most = deepest(gone); names <= most && !added.isEmpty(); names++) {
      pair(gone, added, withEnd(oldText, names), withEnd(newText, names), 1, renamed);
    }
    pair(gone, added, oldText, newText, Integer.MAX_VALUE, renamed);
    Set<SpecId> goneFiles = files(moves, is, renamed.keySet());
    Set<SpecId> newFiles = files(moves, was, renamed.values());
    for (int names = 1, most = deepest(goneFiles); names <= most && !newFiles.isEmpty(); names++) {
      pair(goneFiles, newFiles, withEnd(file -> "", names), withEnd(file -> "", names), 1, renamed);
    }
    return renamed;
  }

  private static int deepest(Set<SpecId> specs) {
    return specs.stream().mapToInt(spec -> spec.name().split("/", -1).length).max().orElse(0);
  }

  /** Pairs up those that share a key, unless a side has more than {@code most} with it. */
  private static void pair(
      Set<SpecId> gone,
      Set<SpecId> added,
      Function<SpecId, String> oldKey,
      Function<SpecId, String> newKey,
      int most,
      Map<SpecId, SpecId> renamed) {
    Map<String, List<SpecId>> newcomers =
        added.stream().sorted().collect(Collectors.groupingBy(newKey));
    gone.stream()
        .sorted()
        .collect(Collectors.groupingBy(oldKey))
        .forEach(
            (key, old) -> {
              List<SpecId> same = newcomers.getOrDefault(key, List.of());
              for (int i = 0;
                  i < Math.min(old.size(), same.size())
                      && Math.max(old.size(), same.size()) <= most;
                  i++) {
                renamed.put(old.get(i), same.get(i));
                gone.remove(old.get(i));
                added.remove(same.get(i));
              }
            });
  }

  /** The files that moved, that the other side has no row of, and that are not paired yet. */
  private static Set<SpecId> files(
      List<Move> moves, SortedMap<SpecId, Judgement> other, Collection<SpecId> paired) {
    Set<SpecId> files =
        moves.stream()
            .map(move -> move.spec().wholeFile())
            .filter(file -> !file.isIn(other))
            .collect(Collectors.toCollection(HashSet::new));
    paired.forEach(spec -> files.remove(spec.wholeFile()));
    return files;
  }

  private Set<SpecId> units(List<Move> moves, Move.Kind kind, Move.InSuite change) {
    return moves.stream()
        .filter(move -> move.kind() == kind && change(move.spec()) == change)
        .map(move -> unit(move.spec()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** A key, and the last few names of a spec's path. */
  private static Function<SpecId, String> withEnd(Function<SpecId, String> key, int names) {
    return spec -> {
      List<String> path = List.of(spec.name().split("/", -1));
      return key.apply(spec) + path.subList(Math.max(0, path.size() - names), path.size());
    };
  }
}

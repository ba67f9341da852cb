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
   * their paths' ends that tells them apart. Of the rest, two files pair up if they alone share a
   * name.
   */
  private Map<SpecId, SpecId> renames(
      List<Move> moves, SortedMap<SpecId, Judgement> was, SortedMap<SpecId, Judgement> is) {
    Set<SpecId> gone = units(moves, Move.Kind.GONE, Move.InSuite.REMOVED);
    Set<SpecId> added = units(moves, Move.Kind.NEW, Move.InSuite.ADDED);
    Map<SpecId, SpecId> renamed = new HashMap<>();
    int deepest = gone.stream().mapToInt(spec -> spec.name().split("/", -1).length).max().orElse(0);
    for (int names = 0; names <= deepest && !gone.isEmpty() && !added.isEmpty(); names++) {
      pair(gone, added, key(before, names), key(now, names), renamed);
    }
    Function<SpecId, String> fileName =
        file -> file.file().substring(file.file().lastIndexOf('/') + 1);
    pair(
        files(moves, is, renamed.keySet()),
        files(moves, was, renamed.values()),
        fileName,
        fileName,
        renamed);
    return renamed;
  }

  private static void pair(
      Set<SpecId> gone,
      Set<SpecId> added,
      Function<SpecId, String> oldKey,
      Function<SpecId, String> newKey,
      Map<SpecId, SpecId> renamed) {
    Map<String, List<SpecId>> newcomers = added.stream().collect(Collectors.groupingBy(newKey));
    gone.stream()
        .collect(Collectors.groupingBy(oldKey))
        .forEach(
            (key, old) -> {
              List<SpecId> same = newcomers.getOrDefault(key, List.of());
              if (old.size() == 1 && same.size() == 1) {
                renamed.put(old.get(0), same.get(0));
                gone.remove(old.get(0));
                added.remove(same.get(0));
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

  /** A spec's digest, and the last few names of its path. */
  private static Function<SpecId, String> key(
      Function<SpecId, Optional<String>> digests, int names) {
    return spec -> {
      List<String> path = List.of(spec.name().split("/", -1));
      return digests.apply(spec).orElseThrow()
          + path.subList(Math.max(0, path.size() - names), path.size());
    };
  }
}

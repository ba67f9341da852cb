package dev.specsweep.record.diff;

import dev.specsweep.record.store.SpecId;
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
  /**
   * The same moves, each with what happened to its spec. The two moves of a renamed row become one.
   */
  public List<Move> explain(List<Move> moves) {
    Map<SpecId, SpecId> renamed = renames(moves);
    Map<SpecId, SpecId> oldNames = new HashMap<>();
    renamed.forEach((old, name) -> oldNames.put(name, old));
    SortedMap<SpecId, Move> explained = new TreeMap<>();
    for (Move move : moves) {
      SpecId spec = move.spec();
      SpecId name = move.after().isEmpty() ? under(spec, renamed) : spec;
      SpecId old = move.before().isEmpty() ? under(spec, oldNames) : spec;
      explained.merge(
          name,
          new Move(
              name,
              move.before(),
              move.after(),
              name.equals(old) ? known(move) : Move.InSuite.RENAMED,
              Optional.of(old).filter(it -> !it.equals(name))),
          (one, other) ->
              new Move(
                  name,
                  one.before().or(other::before),
                  one.after().or(other::after),
                  one.inSuite(),
                  one.from()));
    }
    return List.copyOf(explained.values());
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
    if (move.after().isEmpty() && now.apply(unit(move.spec())).isEmpty()) {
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
   * their paths' ends that tells them apart.
   */
  private Map<SpecId, SpecId> renames(List<Move> moves) {
    Set<SpecId> gone = units(moves, Move.Kind.GONE, Move.InSuite.REMOVED);
    Set<SpecId> added = units(moves, Move.Kind.NEW, Move.InSuite.ADDED);
    Map<SpecId, SpecId> renamed = new HashMap<>();
    int deepest = gone.stream().mapToInt(spec -> spec.name().split("/", -1).length).max().orElse(0);
    for (int names = 0; names <= deepest && !gone.isEmpty() && !added.isEmpty(); names++) {
      Map<List<String>, List<SpecId>> newcomers = byKey(added, now, names);
      byKey(gone, before, names)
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
    return renamed;
  }

  private Set<SpecId> units(List<Move> moves, Move.Kind kind, Move.InSuite change) {
    return moves.stream()
        .filter(move -> move.kind() == kind && change(move.spec()) == change)
        .map(move -> unit(move.spec()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Map<List<String>, List<SpecId>> byKey(
      Set<SpecId> specs, Function<SpecId, Optional<String>> digests, int names) {
    return specs.stream()
        .collect(
            Collectors.groupingBy(
                spec -> {
                  List<String> path = List.of(spec.name().split("/", -1));
                  return List.of(
                      digests.apply(spec).orElseThrow(),
                      String.join(
                          "/", path.subList(Math.max(0, path.size() - names), path.size())));
                }));
  }
}

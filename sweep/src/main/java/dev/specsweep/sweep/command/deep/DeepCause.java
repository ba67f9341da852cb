package dev.specsweep.sweep.command.deep;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.causes.CauseShapes;
import dev.specsweep.record.causes.Obstacle;
import dev.specsweep.record.causes.Survey;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A cause, wherever in a spec it lies.
 *
 * @param first the rows whose first error it is
 * @param blocks the specs that it is in
 * @param unlocks those in which no other was found
 */
public record DeepCause(
    CauseGroup group,
    List<SpecId> first,
    List<SpecId> blocks,
    List<SpecId> unlocks,
    Obstacle example,
    List<Companion> together) {
  private static final int MOST_COMPANIONS = 3;

  /** Another cause, the number of specs that have both, and how many the two fixes unlock. */
  public record Companion(String verdict, String shape, int specs, int unlocks) {}

  /** The causes of those of a survey's specs that pass a test, by what a fix would gain. */
  public static List<DeepCause> rank(
      Survey survey,
      Predicate<SpecId> chosen,
      Header header,
      Function<Row, Optional<String>> known) {
    CauseShapes shapes = new CauseShapes(header);
    IdentityHashMap<Row, Obstacle> obstacles = new IdentityHashMap<>();
    List<Row> rows = new ArrayList<>();
    survey.answers().values().stream()
        .filter(answer -> chosen.test(answer.row().spec()))
        .flatMap(answer -> answer.obstacles().stream())
        .forEach(
            one -> {
              obstacles.put(one.row(), one);
              rows.add(one.row());
            });
    Function<Row, Obstacle> obstacleOf = row -> requireNonNull(obstacles.get(row));
    List<CauseGroup> groups =
        CauseGroup.rankFixes(rows, row -> obstacleOf.apply(row).shape(shapes), known);

    List<List<SpecId>> blocked =
        groups.stream()
            .map(
                group ->
                    group.rows().stream()
                        .map(row -> survey.byFile() ? row.spec().wholeFile() : row.spec())
                        .distinct()
                        .toList())
            .toList();
    Map<SpecId, List<Integer>> causesOf = new HashMap<>();
    IntStream.range(0, groups.size())
        .forEach(
            i ->
                blocked
                    .get(i)
                    .forEach(
                        spec ->
                            causesOf.computeIfAbsent(spec, absent -> new ArrayList<>()).add(i)));
    IntFunction<List<SpecId>> alone =
        i ->
            blocked.get(i).stream()
                .filter(spec -> requireNonNull(causesOf.get(spec)).size() == 1)
                .toList();

    List<DeepCause> causes = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      int own = i;
      CauseGroup group = groups.get(i);
      List<SpecId> unlocks = alone.apply(i);
      // For each other cause, how many causes each spec that they share has.
      Map<Integer, List<Integer>> shared = new TreeMap<>();
      for (SpecId spec : blocked.get(i)) {
        List<Integer> all = requireNonNull(causesOf.get(spec));
        all.stream()
            .filter(other -> other != own)
            .forEach(
                other ->
                    shared.computeIfAbsent(other, absent -> new ArrayList<>()).add(all.size()));
      }
      causes.add(
          new DeepCause(
              group,
              group.rows().stream()
                  .filter(
                      row ->
                          survey.byFile()
                              || requireNonNull(survey.answers().get(row.spec()))
                                  .first(shapes)
                                  .filter(obstacleOf.apply(row)::equals)
                                  .isPresent())
                  .map(Row::spec)
                  .distinct()
                  .toList(),
              blocked.get(i),
              unlocks,
              Collections.min(
                  group.rows().stream().map(obstacleOf).toList(),
                  Comparator.comparing((Obstacle one) -> one.program().isEmpty())
                      .thenComparingInt(one -> one.program().length())),
              shared.entrySet().stream()
                  .filter(
                      other -> other.getValue().size() >= Math.max(2, blocked.get(own).size() / 4))
                  .sorted(Comparator.comparingInt(other -> -other.getValue().size()))
                  .limit(MOST_COMPANIONS)
                  .map(
                      other ->
                          new Companion(
                              groups.get(other.getKey()).verdict().name(),
                              groups.get(other.getKey()).shape(),
                              other.getValue().size(),
                              unlocks.size()
                                  + alone.apply(other.getKey()).size()
                                  + Collections.frequency(other.getValue(), 2)))
                  .toList()));
    }
    causes.sort(
        Comparator.comparing((DeepCause cause) -> cause.group.isExplained())
            .thenComparing(cause -> cause.group.isVague())
            .thenComparingInt(cause -> -cause.unlocks.size())
            .thenComparingInt(cause -> -cause.blocks.size()));
    return causes;
  }
}

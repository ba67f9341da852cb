package dev.specsweep.record.causes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.Markdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows that share a verdict and a shape.
 *
 * @param known the reason that the config gives for them; empty if they are unexplained
 * @param rows in the record's order
 */
public record CauseGroup(Verdict verdict, String shape, String known, List<Row> rows) {
  /** A word in no more rows than this may be a value that only looks like a name. */
  private static final int RARE = 2;

  /** It is one, if so many shapes differ only in such words. */
  private static final int MANY = 8;

  static final String ANY_WORD = "<word>";

  private record Key(Verdict verdict, String shape) {}

  /** The causes of a record's rows. */
  public static List<CauseGroup> rank(SweepRecord record, Function<Row, Optional<String>> known) {
    return rank(record.leaves(), new CauseShapes(record.header())::of, known);
  }

  /**
   * The causes of some rows: the unexplained first, and then by their number of rows.
   *
   * @param known the reason that explains a row, if one does
   */
  public static List<CauseGroup> rank(
      List<Row> leaves, Function<Row, String> shapeOf, Function<Row, Optional<String>> known) {
    return rank(leaves, shapeOf, known, CauseShape.WORD);
  }

  /**
   * The same, where each group should be one fix. A name in quotes is then never taken for a value.
   */
  public static List<CauseGroup> rankFixes(
      List<Row> rows, Function<Row, String> shapeOf, Function<Row, Optional<String>> known) {
    return rank(rows, shapeOf, known, Pattern.compile("(?<!['`‘])" + CauseShape.WORD));
  }

  private static List<CauseGroup> rank(
      List<Row> leaves,
      Function<Row, String> shapeOf,
      Function<Row, Optional<String>> known,
      Pattern mayBeAValue) {
    List<Row> failing = leaves.stream().filter(row -> !row.judgement().isMatch()).toList();
    List<Key> keys =
        failing.stream().map(row -> new Key(row.verdict(), shapeOf.apply(row))).toList();
    Map<Key, Integer> counts = new HashMap<>();
    keys.forEach(key -> counts.merge(key, 1, Integer::sum));
    Map<String, Integer> rowsWithWord = new HashMap<>();
    counts.forEach(
        (key, count) ->
            CauseShape.words(key.shape())
                .forEach(word -> rowsWithWord.merge(word, count, Integer::sum)));
    Map<Key, Set<Key>> bySkeleton = new HashMap<>();
    for (Key key : counts.keySet()) {
      String skeleton =
          mayBeAValue
              .matcher(key.shape())
              .replaceAll(
                  word -> rowsWithWord.getOrDefault(word.group(), 0) <= RARE ? ANY_WORD : "$0");
      bySkeleton
          .computeIfAbsent(
              key.verdict() == Verdict.SKIP ? key : new Key(key.verdict(), skeleton),
              it -> new HashSet<>())
          .add(key);
    }
    Map<Key, Key> pooled = new HashMap<>();
    bySkeleton.forEach(
        (skeleton, shapes) ->
            shapes.forEach(key -> pooled.put(key, shapes.size() >= MANY ? skeleton : key)));
    Map<Key, List<Row>> grouped = new HashMap<>();
    for (int i = 0; i < failing.size(); i++) {
      grouped
          .computeIfAbsent(requireNonNull(pooled.get(keys.get(i))), key -> new ArrayList<>())
          .add(failing.get(i));
    }
    List<CauseGroup> causes = new ArrayList<>();
    grouped.forEach(
        (key, rows) ->
            rows.stream()
                .collect(Collectors.groupingBy(row -> known.apply(row).orElse("")))
                .forEach(
                    (reason, some) ->
                        causes.add(new CauseGroup(key.verdict(), key.shape(), reason, some))));
    return causes.stream()
        .sorted(
            Comparator.comparing(CauseGroup::isExplained)
                .thenComparing(CauseGroup::isVague)
                .thenComparing(cause -> -cause.rows().size())
                .thenComparing(CauseGroup::verdict)
                .thenComparing(CauseGroup::shape)
                .thenComparing(CauseGroup::known))
        .toList();
  }

  /** Whether the config says why: by {@code known}, or by {@code flaky}. */
  public boolean isExplained() {
    return !known.isEmpty() || rows.get(0).judgement().isFlaky();
  }

  public static int rowsIn(List<CauseGroup> causes) {
    return causes.stream().mapToInt(cause -> cause.rows.size()).sum();
  }

  /**
   * Cases that never ran have no cause of their own, and a reference that fails gives no good
   * answer.
   */
  public boolean isVague() {
    return shape.equals(CauseShapes.REFERENCE_FAILS)
        || rows.get(0).judgement().where().has(Where.Aspect.NOT_RUN);
  }

  /** How many of the rows each group has, most first. */
  public List<Map.Entry<String, Integer>> groups() {
    SortedMap<String, Integer> counts = new TreeMap<>(OsText.BYTE_ORDER);
    rows.forEach(row -> counts.merge(row.spec().group(), 1, Integer::sum));
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .toList();
  }

  /** The largest groups in words, as in "core/io (12), core/file (3) and 4 more". */
  public String mainGroups() {
    List<Map.Entry<String, Integer>> groups = groups();
    return groups.stream()
            .limit(3)
            .map(group -> group.getKey() + " (" + group.getValue() + ")")
            .collect(joining(", "))
        + (groups.size() > 3 ? " and " + (groups.size() - 3) + " more" : "");
  }

  /**
   * The smallest example that the record can tell: the fewest differing lines, and then the
   * shortest row.
   */
  public Row example() {
    return smallest(rows);
  }

  public static Row smallest(List<Row> rows) {
    return Collections.min(
        rows,
        Comparator.comparingInt((Row row) -> row.judgement().cause().differingLines().orElse(0))
            .thenComparingInt(
                row -> row.spec().name().length() + row.judgement().cause().text().length()));
  }

  /** Causes as a Markdown table. */
  public static String markdown(List<CauseGroup> causes) {
    StringBuilder page =
        new StringBuilder(
            "| files | verdict | cause | groups | smallest example |\n|--:|:--|:--|:--|:--|\n");
    for (CauseGroup cause : causes) {
      page.append(
          Markdown.row(
              Stream.of(
                      Integer.toString(cause.rows.size()),
                      cause.verdict.name(),
                      cause.shape + (cause.known.isEmpty() ? "" : " (known: " + cause.known + ")"),
                      cause.mainGroups(),
                      cause.example().spec().name())
                  .map(Markdown::text)
                  .toList()));
    }
    return page.toString();
  }
}

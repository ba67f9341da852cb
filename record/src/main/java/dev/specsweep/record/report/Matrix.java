package dev.specsweep.record.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.Rate;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Records side by side. */
public final class Matrix {
  /**
   * One record.
   *
   * @param known the reason that explains a row, if one does
   */
  public record Column(String name, SweepRecord record, Function<Row, Optional<String>> known) {
    public Optional<Judgement> row(SpecId spec) {
      return Optional.ofNullable(record.judgements().get(spec));
    }

    private Cell cell(SpecId spec, boolean amongCases) {
      return row(spec)
          .map(
              row ->
                  record.isLeaf(spec, row)
                      ? new Cell(
                          Rate.of(new Row(spec, row), amongCases),
                          known.apply(new Row(spec, row)).isPresent() ? 1 : 0,
                          0)
                      : Cell.NONE)
          .orElse(new Cell(Rate.NONE, 0, 1));
    }
  }

  /**
   * How one record does on some specs.
   *
   * @param known how many of its failures have a reason
   * @param missing how many of the specs only other records have a row for
   */
  public record Cell(Rate rate, int known, int missing) {
    static final Cell NONE = new Cell(Rate.NONE, 0, 0);

    Cell plus(Cell other) {
      return new Cell(rate.plus(other.rate), known + other.known, missing + other.missing);
    }
  }

  /** A group or a tag, with a cell for each column. */
  public record Line(String name, List<Cell> cells) {
    /** How deep a group lies, from 1. */
    public int depth() {
      return name.split("/", -1).length;
    }
  }

  /** A folder comes just before what it holds, whatever its siblings are called. */
  private static final Comparator<String> AS_A_TREE =
      Comparator.comparing(group -> group.replace('/', '\0'), OsText.BYTE_ORDER);

  private final List<Column> columns;
  private final SortedMap<SpecId, List<Cell>> cells = new TreeMap<>();

  /** A matrix of the specs that count in any of the records, and pass a test. */
  public Matrix(List<Column> columns, Predicate<SpecId> chosen) {
    this.columns = columns;
    // A record in which every file died has no case of its own.
    boolean cases = columns.stream().anyMatch(column -> column.record().hasCases());
    columns.stream()
        .flatMap(column -> column.record().leaves().stream())
        .map(Row::spec)
        .filter(chosen)
        .forEach(
            spec ->
                cells.computeIfAbsent(
                    spec,
                    absent -> columns.stream().map(column -> column.cell(spec, cases)).toList()));
  }

  public List<Column> columns() {
    return columns;
  }

  public List<SpecId> specs() {
    return List.copyOf(cells.keySet());
  }

  /**
   * Whether its verdicts differ, or the places that are wrong. Causes differ too easily to count.
   */
  public boolean isDisputed(SpecId spec) {
    boolean oneFormat =
        columns.stream()
                .map(column -> column.record().header().version().hasPlaces())
                .distinct()
                .count()
            == 1;
    return columns.stream()
            .map(
                column ->
                    column
                        .row(spec)
                        .map(row -> List.of(row.verdict(), oneFormat ? row.where() : Where.NONE)))
            .distinct()
            .count()
        > 1;
  }

  public Line total() {
    return new Line(
        "total",
        cells.values().stream()
            .reduce(Collections.nCopies(columns.size(), Cell.NONE), Matrix::plus));
  }

  /** A line for each folder down to a depth, which counts all that lies below it. */
  public List<Line> byGroup(int depth) {
    return by(
        spec -> {
          List<String> names = List.of(spec.group().split("/", -1));
          return IntStream.rangeClosed(1, Math.min(depth, names.size()))
              .mapToObj(count -> String.join("/", names.subList(0, count)))
              .toList();
        },
        AS_A_TREE);
  }

  /** A line for each name that a spec has. It counts in each. */
  public List<Line> by(Function<SpecId, Collection<String>> names, Comparator<String> order) {
    Map<String, List<Cell>> sums = new HashMap<>();
    cells.forEach(
        (spec, own) -> names.apply(spec).forEach(name -> sums.merge(name, own, Matrix::plus)));
    return sums.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(order))
        .map(sum -> new Line(sum.getKey(), sum.getValue()))
        .toList();
  }

  private static List<Cell> plus(List<Cell> some, List<Cell> others) {
    return IntStream.range(0, some.size()).mapToObj(i -> some.get(i).plus(others.get(i))).toList();
  }
}

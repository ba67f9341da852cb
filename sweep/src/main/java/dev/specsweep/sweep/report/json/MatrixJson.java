package dev.specsweep.sweep.report.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.report.Matrix;
import dev.specsweep.record.store.Rate;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.compare.MatrixColumns;
import dev.specsweep.sweep.config.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code matrix}. Each map is by the name of a column. */
public record MatrixJson(
    List<String> columns,
    String by,
    Map<String, Cell> total,
    List<Line> totals,
    @OmitNull @Nullable List<Spec> specs) {
  /** How one record does on some specs. */
  public record Cell(@JsonUnwrapped Rate rate, int known, int missing) {}

  /** A group, a tag or an edition. */
  public record Line(String name, Map<String, Cell> cells) {}

  /** A spec's row in each record, or null. */
  public record Spec(
      String spec, boolean disagree, Map<String, RecordJson.@Nullable Judged> rows) {}

  public static MatrixJson of(MatrixColumns view, Optional<List<SpecId>> specs) {
    Matrix matrix = view.matrix();
    return new MatrixJson(
        matrix.columns().stream().map(Matrix.Column::name).toList(),
        Spelling.of(view.by()),
        cells(matrix, matrix.total()),
        view.lines().stream().map(line -> new Line(line.name(), cells(matrix, line))).toList(),
        specs.map(some -> some.stream().map(spec -> spec(matrix, spec)).toList()).orElse(null));
  }

  private static Map<String, Cell> cells(Matrix matrix, Matrix.Line line) {
    Map<String, Cell> cells = new LinkedHashMap<>();
    for (Matrix.Cell cell : line.cells()) {
      cells.put(
          matrix.columns().get(cells.size()).name(),
          new Cell(cell.rate(), cell.known(), cell.missing()));
    }
    return cells;
  }

  private static Spec spec(Matrix matrix, SpecId spec) {
    Map<String, RecordJson.@Nullable Judged> rows = new LinkedHashMap<>();
    matrix
        .columns()
        .forEach(column -> rows.put(column.name(), RecordJson.Judged.of(column.row(spec))));
    return new Spec(spec.name(), matrix.isDisputed(spec), rows);
  }
}

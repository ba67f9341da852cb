package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.OsText;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A header, and one judgement for each spec, in the order of the paths' bytes. */
public record SweepRecord(Header header, SortedMap<String, Judgement> judgements) {
  /** An empty map in the record's order. */
  public static <T> SortedMap<String, T> bySpec() {
    return new TreeMap<>(OsText.BYTE_ORDER);
  }

  public List<Row> rows() {
    return judgements.entrySet().stream()
        .map(row -> new Row(row.getKey(), row.getValue()))
        .toList();
  }

  /** The rows of the specs that pass a test. */
  public SortedMap<String, Judgement> select(Predicate<String> specs) {
    SortedMap<String, Judgement> selected = bySpec();
    selected.putAll(judgements);
    selected.keySet().removeIf(specs.negate());
    return selected;
  }

  /** This record with the rows in a scope replaced: those that have no new row are dropped. */
  public SweepRecord replacing(Predicate<String> scope, Map<String, Judgement> rows) {
    SortedMap<String, Judgement> merged = select(scope.negate());
    merged.putAll(rows);
    return new SweepRecord(header, merged);
  }
}

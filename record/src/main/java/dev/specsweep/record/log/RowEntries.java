package dev.specsweep.record.log;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The entries of {@code rows.tsv}. One is a row; or a line {@code #N}, the rows of N reported
 * cases, and their file's row. An entry that is not whole is left out, and so run again.
 */
final class RowEntries {
  private final Function<String, Row> reader;
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final List<Row> cases = new ArrayList<>();
  private int announced;

  RowEntries(RecordVersion version) {
    this.reader = Row.reader(version);
  }

  static String write(Row row, Map<String, Judgement> cases, RecordVersion version) {
    StringBuilder entry = new StringBuilder(cases.isEmpty() ? "" : "#" + cases.size() + "\n");
    cases.forEach(
        (name, judgement) ->
            entry.append(new Row(row.spec().withCase(name), judgement).line(version)).append('\n'));
    return entry.append(row.line(version)).append('\n').toString();
  }

  void read(String line) {
    try {
      if (line.startsWith("#")) {
        cases.clear();
        announced = Integer.parseInt(line.substring(1));
        return;
      }
      Row row = reader.apply(line);
      if (announced > 0 && row.spec().isCase()) {
        cases.add(row);
        return;
      }
      if (cases.size() == announced
          && cases.stream().allMatch(one -> one.spec().file().equals(row.spec().file()))) {
        if (!row.spec().isCase()) {
          row.spec().casesIn(rows).clear();
        }
        cases.forEach(one -> rows.put(one.spec(), one.judgement()));
        rows.put(row.spec(), row.judgement());
      }
      cases.clear();
      announced = 0;
    } catch (IllegalArgumentException e) {
      // A power cut can leave zeros in a file that was being appended to.
    }
  }

  SortedMap<SpecId, Judgement> rows() {
    return rows;
  }
}

package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.cause.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A header, and one judgement for each spec, in the order of the paths' bytes. */
public record SweepRecord(Header header, SortedMap<SpecId, Judgement> judgements) {

  /** The rows of a record that may not exist yet. */
  public static SortedMap<SpecId, Judgement> rowsOf(Optional<SweepRecord> record) {
    return record.isPresent() ? record.get().judgements() : new TreeMap<>();
  }

  public List<Row> rows() {
    return judgements.entrySet().stream()
        .map(row -> new Row(row.getKey(), row.getValue()))
        .toList();
  }

  /** The rows that count once each: all but those that only sum up the rows of their cases. */
  public List<Row> leaves() {
    return rows().stream().filter(row -> isLeaf(row.spec(), row.judgement())).toList();
  }

  public boolean isLeaf(SpecId spec, Judgement row) {
    return !row.sumsUpCases() && !(row.isMatch() && hasCases(spec));
  }

  public boolean hasCases() {
    return judgements.keySet().stream().anyMatch(SpecId::isCase);
  }

  public boolean hasCases(SpecId spec) {
    return !spec.isCase() && !spec.casesIn(judgements).isEmpty();
  }

  /**
   * Whether it has a DIFF of format 1, behind which a regression could hide. Only a sweep mends
   * that.
   */
  public boolean lacksPlaces() {
    return judgements.values().stream()
        .anyMatch(row -> row.verdict() == Verdict.DIFF && row.where().isEmpty());
  }

  /** These rows in the newest format, if they can be. */
  SweepRecord migrated() {
    return lacksPlaces()
        ? this
        : new SweepRecord(new Header(RecordVersion.NEWEST, header.entries()), judgements);
  }

  /** The rows of the specs that pass a test. */
  public SortedMap<SpecId, Judgement> select(Predicate<SpecId> specs) {
    SortedMap<SpecId, Judgement> selected = new TreeMap<>(judgements);
    selected.keySet().removeIf(specs.negate());
    return selected;
  }

  /** This record with the rows in a scope replaced: those that have no new row are dropped. */
  public SweepRecord replacing(Predicate<SpecId> scope, SortedMap<SpecId, Judgement> rows) {
    SortedMap<SpecId, Judgement> merged = select(scope.negate());
    merged.putAll(rows);
    return new SweepRecord(header, merged);
  }
}

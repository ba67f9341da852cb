package dev.specsweep.sweep.command.compare;

import dev.specsweep.record.diff.Move;
import dev.specsweep.record.diff.SuiteChanges;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.project.BySubject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code diff}: what moved between two records. */
public record RecordDiff(Header before, Header after, List<Move> moves) {
  /**
   * Compares each subject's two records. One that is no subject's is compared with each, and one
   * that is missing has no rows.
   */
  public static Map<String, RecordDiff> between(
      Map<String, RecordSource.Found> older, Map<String, RecordSource.Found> newer) {
    Map<String, RecordDiff> diffs = new LinkedHashMap<>();
    for (String subject :
        Stream.concat(newer.keySet().stream(), older.keySet().stream()).distinct().toList()) {
      if (!subject.isEmpty() || !(BySubject.isNamed(older) || BySubject.isNamed(newer))) {
        Optional<SweepRecord> before = of(subject, older).map(RecordSource.Found::record);
        Optional<SweepRecord> after = of(subject, newer).map(RecordSource.Found::record);
        List<SpecDigests> digests =
            Stream.of(older, newer)
                .flatMap(side -> of(subject, side).stream())
                .map(found -> found.digests(warning -> {}))
                .filter(it -> !it.specs().isEmpty())
                .toList();
        SweepRecord empty =
            new SweepRecord(before.or(() -> after).orElseThrow().header(), new TreeMap<>());
        SuiteChanges changes =
            digests.size() == 2
                ? new SuiteChanges(digests.get(0)::of, digests.get(1)::of)
                : SuiteChanges.UNKNOWN;
        diffs.put(
            subject,
            new RecordDiff(
                before.orElse(empty).header(),
                after.orElse(empty).header(),
                changes.between(before.orElse(empty), after.orElse(empty))));
      }
    }
    return diffs;
  }

  private static Optional<RecordSource.Found> of(
      String subject, Map<String, RecordSource.Found> records) {
    return Optional.ofNullable(records.get(BySubject.isNamed(records) ? subject : ""));
  }

  public boolean comparable() {
    return before.isComparableWith(after);
  }

  /** Why a move may not be the interpreter's doing, or may not show. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (before.version().hasPlaces() != after.version().hasPlaces()) {
      warnings.add("the records have different formats, so only their verdicts are compared");
    }
    if (!comparable()) {
      warnings.add(
          "the headers differ, so a move may be the settings' doing"
              + before.contrast("old", after, "new"));
    }
    return warnings;
  }
}

package dev.specsweep.sweep.command.ledger;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What a sweep found for one subject, whether it comes from memory, a log, shards or a saved file.
 *
 * @param scope the rows that it speaks for. One of those that it lacks has gone
 * @param confirmed the specs that it ran as they lie in the suite now, whether or not they moved
 * @param suite the suite's digests, if the record keeps them and the suite is here
 */
public record SweepResult(
    Header header,
    Predicate<SpecId> scope,
    SortedMap<SpecId, Judgement> rows,
    Predicate<SpecId> confirmed,
    Optional<SuiteDigests> suite) {
  /** The result of a sweep's selection. */
  public static SweepResult of(SubjectSweep sweep) {
    Testbed testbed = sweep.testbed();
    return new SweepResult(
        testbed.header(),
        testbed.selection().scope(),
        sweep.rows(),
        sweep.rows().keySet()::contains,
        SuiteDigests.of(testbed));
  }

  /** This result, less some rows. */
  public SweepResult without(Predicate<SpecId> left) {
    SortedMap<SpecId, Judgement> kept = new TreeMap<>(rows);
    kept.keySet().removeIf(left);
    return new SweepResult(
        header, scope.and(left.negate()), kept, confirmed.and(left.negate()), suite);
  }
}

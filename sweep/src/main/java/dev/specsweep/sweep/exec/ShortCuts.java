package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.cache.AnswerCache;
import dev.specsweep.sweep.cache.CachedRun;
import dev.specsweep.sweep.cache.EarlierAnswers;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The answers that a job may take in place of runs of its own: the reference's from the cache, and
 * either side's from a batch. They can only confirm the rows that the record has.
 *
 * @param recorded those rows; none if no answer may be taken. Fresh answers still go into the cache
 * @param batches whether the job may be put in one
 * @param batched the answers that it got there, by {@link Batch#key}
 * @param audited whether it runs alone even if they confirm its rows
 */
public record ShortCuts(
    AnswerCache cache,
    SortedMap<SpecId, Judgement> recorded,
    Optional<BatchHealth> batches,
    Map<String, CachedRun> batched,
    boolean audited) {
  public static final ShortCuts NONE = storingIn(AnswerCache.NONE);

  public static final int FEWEST_AUDITS = 3;
  private static final int ONE_AUDIT_IN = 100;

  private static ShortCuts storingIn(AnswerCache cache) {
    return new ShortCuts(cache, Collections.emptySortedMap(), Optional.empty(), Map.of(), false);
  }

  /**
   * All that a config allows. The caller closes the cache.
   *
   * @param earlier the rounds of {@code watch} so far
   */
  public static ShortCuts open(
      Testbed testbed, Optional<SweepRecord> record, Optional<EarlierAnswers> earlier) {
    AnswerCache cache = AnswerCache.open(testbed, earlier);
    boolean hasBatches =
        testbed.project().interpreters().stream()
            .anyMatch(side -> testbed.project().format().batchOf(side).isPresent());
    return cache.isOpen() || hasBatches
        ? new ShortCuts(
            cache,
            SweepRecord.rowsOf(record),
            hasBatches ? Optional.of(new BatchHealth()) : Optional.empty(),
            Map.of(),
            false)
        : NONE;
  }

  /** These, less all that gives an answer. */
  public ShortCuts untaken() {
    return storingIn(cache);
  }

  public ShortCuts unbatched() {
    return new ShortCuts(cache, recorded, Optional.empty(), Map.of(), audited);
  }

  /** How many of some specs run alone as well. {@code watch} leaves the cache to the next check. */
  public int auditsAmong(int specs, boolean inBatches) {
    int sample = Math.max(FEWEST_AUDITS, specs / ONE_AUDIT_IN);
    return inBatches ? sample : cache.earlier().isPresent() ? 0 : Math.min(sample, specs / 4);
  }

  public ShortCuts withAudit() {
    return new ShortCuts(cache, recorded, batches, batched, true);
  }

  ShortCuts with(Map<String, CachedRun> answers) {
    return new ShortCuts(cache, recorded, batches, answers, audited);
  }

  /** Whether a spec has a row to confirm. */
  public boolean applyTo(SpecId spec) {
    return recorded.containsKey(spec);
  }

  /** Whether the subject is likely to be held against a cached answer. */
  boolean mayStandInForTheReference(SpecId spec) {
    return cache.isOpen()
        && Optional.ofNullable(recorded.get(spec)).filter(Judgement::compared).isPresent();
  }

  Optional<CachedRun> cached(SpecId spec, String key) {
    return applyTo(spec) ? cache.get(spec, key) : Optional.empty();
  }

  /** Whether a result's rows are those that the record has. */
  public boolean confirm(Result result) {
    Map<SpecId, Judgement> cases =
        result.spec().isCase() ? Map.of() : result.spec().casesIn(recorded);
    return result.judgement().equals(recorded.get(result.spec()))
        && cases.size() == result.cases().size()
        && cases.entrySet().stream()
            .allMatch(row -> row.getValue().equals(result.cases().get(row.getKey().caseName())));
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.cache.Answer;
import dev.specsweep.sweep.testbed.cache.ReferenceCache;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The reference's answers from earlier sweeps.
 *
 * @param recorded the record's rows, which are the only ones that a cached answer may confirm
 */
public record CachedAnswers(Optional<ReferenceCache> cache, SortedMap<SpecId, Judgement> recorded)
    implements AutoCloseable {
  public static final CachedAnswers NONE = new CachedAnswers(Optional.empty(), new TreeMap<>());

  /**
   * Changes with the stored form of an answer, and with anything that runs can see of the harness.
   */
  private static final String FORMAT = "4";

  /** Opens the cache, if the config says how to tell the reference's version. */
  public static CachedAnswers open(Testbed testbed, Supplier<Optional<SweepRecord>> record) {
    Interpreter reference = testbed.project().reference().orElse(null);
    if (reference == null || reference.version().isEmpty()) {
      return NONE;
    }
    Optional<Path> tooLarge = testbed.inputs().files().tooLargeFor(reference.name());
    if (tooLarge.isPresent()) {
      testbed
          .context()
          .warn()
          .accept(
              OsText.of(tooLarge.get())
                  + " has too many files to tell whether one changed, so the reference's answers are not cached");
      return NONE;
    }
    String generation =
        new Digest()
            .add(FORMAT + testbed.project().version())
            .add(testbed.suite().tree().digest())
            .add(testbed.inputs().files().digestFor(reference.name()))
            .add(testbed.header().entries().get(0).value())
            .add(reference.steps().stream().map(Interpreter.Step::name).toList().toString())
            .add(testbed.config().sandbox() + " " + Libc.ownIds().uid())
            .hex();
    return new CachedAnswers(
        Optional.of(
            new ReferenceCache(
                testbed.project().state().prepare("cache"),
                generation.substring(0, 32),
                ReferenceCache.LARGEST)),
        SweepRecord.rowsOf(record.get()));
  }

  /** The same cache, from which no answer is taken. Fresh ones still go into it. */
  public CachedAnswers writeOnly() {
    return new CachedAnswers(cache, new TreeMap<>());
  }

  boolean isOpen() {
    return cache.isPresent();
  }

  boolean mayHold(Job job) {
    return isOpen() && recorded.containsKey(job.id());
  }

  Optional<Answer> get(Job job, String key) {
    return mayHold(job) ? cache.flatMap(it -> it.get(key)) : Optional.empty();
  }

  /** Whether a result is the row that the record has. */
  public boolean confirms(Result result) {
    Map<SpecId, Judgement> cases =
        result.spec().isCase() ? Map.of() : result.spec().casesIn(recorded);
    return result.judgement().equals(recorded.get(result.spec()))
        && cases.size() == result.cases().size()
        && cases.entrySet().stream()
            .allMatch(row -> row.getValue().equals(result.cases().get(row.getKey().caseName())));
  }

  /** Stores answers by their keys, once it is certain that nothing disturbed them. */
  public void store(Map<String, Answer> answers) {
    cache.ifPresent(it -> answers.forEach(it::put));
  }

  /** Forgets every answer. */
  public void clear() {
    cache.ifPresent(ReferenceCache::clear);
  }

  @Override
  public void close() {
    cache.ifPresent(ReferenceCache::close);
  }
}

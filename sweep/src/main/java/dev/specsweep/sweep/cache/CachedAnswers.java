package dev.specsweep.sweep.cache;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.testbed.Testbed;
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
 * @param earlier where to look for an answer that this tree's generation lacks
 */
public record CachedAnswers(
    Optional<ReferenceCache> cache,
    SortedMap<SpecId, Judgement> recorded,
    Optional<EarlierAnswers> earlier)
    implements AutoCloseable {
  public static final CachedAnswers NONE =
      new CachedAnswers(Optional.empty(), new TreeMap<>(), Optional.empty());

  /**
   * Changes with the stored form of an answer, and with anything that runs can see of the harness.
   */
  private static final String FORMAT = "4";

  /** Opens the cache, if the config says how to tell the reference's version. */
  public static CachedAnswers open(Testbed testbed, Supplier<Optional<SweepRecord>> record) {
    return open(testbed, record, Optional.empty());
  }

  /** The same for a round of {@code watch}, which also takes answers from its earlier rounds. */
  public static CachedAnswers open(Testbed testbed, SweepRecord record, EarlierAnswers earlier) {
    return open(testbed, () -> Optional.of(record), Optional.of(earlier));
  }

  private static CachedAnswers open(
      Testbed testbed, Supplier<Optional<SweepRecord>> record, Optional<EarlierAnswers> earlier) {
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
    ReferenceCache cache =
        new ReferenceCache(
            testbed.project().state().prepare("cache"),
            generation(testbed, reference, testbed.suite().tree().digest()),
            ReferenceCache.LARGEST);
    earlier.ifPresent(it -> it.advance(testbed, generation(testbed, reference, ""), cache));
    return new CachedAnswers(Optional.of(cache), SweepRecord.rowsOf(record.get()), earlier);
  }

  private static String generation(Testbed testbed, Interpreter reference, String tree) {
    return new Digest()
        .add(FORMAT)
        .add(tree)
        .add(testbed.inputs().files().digestFor(reference.name()))
        .add(testbed.header().entries().get(0).value())
        .add(reference.steps().stream().map(Interpreter.Step::name).toList().toString())
        .add(testbed.config().sandbox() + " " + Libc.ownIds().uid())
        .hex()
        .substring(0, 32);
  }

  /** The same cache, from which no answer is taken. Fresh ones still go into it. */
  public CachedAnswers writeOnly() {
    return new CachedAnswers(cache, new TreeMap<>(), earlier);
  }

  public boolean isOpen() {
    return cache.isPresent();
  }

  public boolean mayHold(SpecId spec) {
    return isOpen() && recorded.containsKey(spec);
  }

  public Optional<CachedRun> get(SpecId spec, String key) {
    if (!mayHold(spec)) {
      return Optional.empty();
    }
    Optional<CachedRun> exact = cache.flatMap(it -> it.get(key));
    exact.ifPresent(answer -> noteHeld(spec));
    return exact.or(() -> earlier.flatMap(it -> it.get(spec, key)));
  }

  private void noteHeld(SpecId spec) {
    earlier.ifPresent(it -> it.moved(spec, cache.orElseThrow()));
  }

  /** Whether a spec's rows are those that the record has. */
  public boolean confirms(SpecId spec, Judgement row, Map<String, Judgement> reported) {
    Map<SpecId, Judgement> cases = spec.isCase() ? Map.of() : spec.casesIn(recorded);
    return row.equals(recorded.get(spec))
        && cases.size() == reported.size()
        && cases.entrySet().stream()
            .allMatch(one -> one.getValue().equals(reported.get(one.getKey().caseName())));
  }

  /** Stores answers by their keys, once it is certain that nothing disturbed them. */
  public void store(SpecId spec, Map<String, CachedRun> answers) {
    cache.ifPresent(it -> answers.forEach(it::put));
    if (!answers.isEmpty()) {
      noteHeld(spec);
    }
  }

  /** Forgets every answer. */
  public void clear() {
    earlier.ifPresent(EarlierAnswers::clear);
    cache.ifPresent(ReferenceCache::clear);
  }

  @Override
  public void close() {
    cache.ifPresent(ReferenceCache::close);
  }
}

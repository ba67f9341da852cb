package dev.specsweep.sweep.cache;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The reference's answers from earlier sweeps.
 *
 * @param earlier where to look for an answer that this tree's generation lacks
 */
public record AnswerCache(Optional<ReferenceCache> cache, Optional<EarlierAnswers> earlier)
    implements AutoCloseable {
  public static final AnswerCache NONE = new AnswerCache(Optional.empty(), Optional.empty());

  /**
   * Changes with the stored form of an answer, and with anything that runs can see of the harness.
   */
  private static final String FORMAT = "4";

  /** Opens the cache, if the config says how to tell the reference's version. */
  public static AnswerCache open(Testbed testbed, Optional<EarlierAnswers> earlier) {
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
    return new AnswerCache(Optional.of(cache), earlier);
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

  public boolean isOpen() {
    return cache.isPresent();
  }

  public Optional<CachedRun> get(SpecId spec, String key) {
    Optional<CachedRun> exact = cache.flatMap(it -> it.get(key));
    exact.ifPresent(answer -> noteHeld(spec));
    return exact.or(() -> earlier.flatMap(it -> it.get(spec, key)));
  }

  private void noteHeld(SpecId spec) {
    earlier.ifPresent(it -> it.moved(spec, cache.orElseThrow()));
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

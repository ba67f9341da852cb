package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.cache.Answer;
import dev.specsweep.sweep.testbed.cache.ReferenceCache;
import dev.specsweep.sweep.testbed.sandbox.Places;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The reference's answers from earlier sweeps.
 *
 * @param recorded the record's rows, which are the only ones that a cached answer may confirm
 */
public record CachedAnswers(Optional<ReferenceCache> cache, SortedMap<SpecId, Judgement> recorded) {
  public static final CachedAnswers NONE = new CachedAnswers(Optional.empty(), new TreeMap<>());

  /**
   * Changes with the stored form of an answer, and with anything that runs can see of the harness.
   */
  private static final String FORMAT = "3";

  /**
   * Opens the cache, if the config says how to tell the reference's version. It closes with the
   * testbed.
   */
  public static CachedAnswers open(Testbed testbed, Supplier<Optional<SweepRecord>> record) {
    Optional<Interpreter> reference = testbed.project().reference();
    if (reference.isEmpty() || reference.get().version().isEmpty()) {
      return NONE;
    }
    Optional<Path> unwatched = testbed.interpreters().unwatched(reference.get());
    if (unwatched.isPresent()) {
      testbed
          .context()
          .warn()
          .accept(
              OsText.of(unwatched.get())
                  + " has too many files to tell whether one changed, so the reference's answers are not cached");
      return NONE;
    }
    ReferenceCache cache =
        testbed
            .caches()
            .open(
                testbed.project().name(),
                testbed.project().state().prepare("cache"),
                generation(testbed, reference.get()));
    return new CachedAnswers(Optional.of(cache), SweepRecord.rowsOf(record.get()));
  }

  /** A digest of what all the answers of one testbed depend on. */
  private static String generation(Testbed testbed, Interpreter reference) {
    SweepConfig config = testbed.config();
    Digest shared =
        new Digest()
            .add(FORMAT)
            .add(testbed.project().version() + testbed.tree().digest())
            .add(testbed.header().entries().get(0).value());
    shared.add(testbed.interpreters().localDigest(reference));
    shared.add(
        reference.steps().stream().map(Interpreter.Step::name).toList()
            + " "
            + config.sandbox()
            + " "
            + Libc.ownIds().uid());
    for (Path input : reference.inputs()) {
      if (Files.notExists(input)) {
        throw config
            .file()
            .bad(
                "reference",
                "inputs",
                "there is no "
                    + testbed.context().caller().show(input)
                    + "; give paths from this file's folder");
      }
    }
    return shared.hex().substring(0, 32);
  }

  /** A digest of all else that could change one run's answer. */
  static String key(Job job, List<Invocation> steps, Launch launch, Places places) {
    Digest digest =
        new Digest()
            .add(job.id().name())
            .add(job.settings().bounds() + " " + places.suite().equals(PrivateView.TREE));
    for (Invocation invocation : steps) {
      Stream.of(
              List.of(invocation.program(), invocation.folder(), invocation.input()),
              invocation.arguments())
          .flatMap(List::stream)
          .forEach(word -> digest.add(places.hide(word)));
      invocation
          .environment()
          .forEach((name, value) -> digest.add(name + "=" + places.hide(value)));
    }
    new TreeMap<>(job.staged(launch)).forEach((name, content) -> digest.add(name).add(content));
    new TreeMap<>(job.files()).forEach((name, text) -> digest.add(name).add(text));
    String input = steps.get(0).input();
    if (!input.equals(Invocation.NO_INPUT)
        && !input.startsWith(places.suite() + "/")
        && job.input().stdin().isEmpty()) {
      digest.add(Checksum.ofAll(OsText.path(input)));
    }
    return digest.hex();
  }

  /** The same cache, from which no answer is taken. Fresh ones still go into it. */
  public CachedAnswers writeOnly() {
    return new CachedAnswers(cache, new TreeMap<>());
  }

  boolean mayHold(Job job) {
    return cache.isPresent() && recorded.containsKey(job.id());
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

  /** Stores an attempt's answers, once it is certain that nothing disturbed them. */
  public void store(Attempt attempt) {
    cache.ifPresent(it -> attempt.freshAnswers().forEach(it::put));
  }
}

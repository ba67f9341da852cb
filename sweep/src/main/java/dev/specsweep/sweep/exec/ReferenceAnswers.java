package dev.specsweep.sweep.exec;

import dev.specsweep.limits.Invocation;
import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.cache.CachedRun;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.sandbox.Request;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The one source of the reference's answers for a spec. Each is the run that was made for an
 * earlier subject, or else a short cut's answer, or else a new run.
 */
public final class ReferenceAnswers implements AutoCloseable {
  private final Sandbox sandbox;
  private final boolean forSeveralSubjects;

  /**
   * Their output stays where it was captured, so a large one takes no heap between two subjects.
   */
  private final Map<String, CapturedRun> trusted = new HashMap<>();

  private final Map<String, CapturedRun> unsettled = new HashMap<>();
  private final Map<String, CachedRun> fresh = new HashMap<>();

  public ReferenceAnswers(Sandbox sandbox, int subjects) {
    this.sandbox = sandbox;
    this.forSeveralSubjects = subjects > 1;
  }

  /**
   * The answer to a request.
   *
   * @param read takes in a run that was made
   * @param recall takes in one from a short cut
   */
  RunResult get(
      Job.Part part,
      Request request,
      BiFunction<CapturedRun, RunResult.Origin, RunResult> read,
      UnaryOperator<RunResult> recall) {
    Job job = part.job();
    CachedRun batched = job.shortCuts().batched().get(Batch.key(request.by(), part));
    if (batched == null && !forSeveralSubjects && !job.shortCuts().cache().isOpen()) {
      try (CapturedRun made = sandbox.run(request)) {
        return read.apply(made, RunResult.Origin.THIS_ATTEMPT);
      }
    }
    String key = key(job, request, sandbox.places());
    if (trusted.containsKey(key)) {
      return read.apply(trusted.get(key), RunResult.Origin.ANOTHER_SUBJECT);
    }
    if (batched != null) {
      fresh.put(key, batched);
      return recall.apply(RunResult.of(batched, request.by(), part.name(), RunResult.Origin.BATCH));
    }
    Optional<CachedRun> cached = job.shortCuts().cached(job.id(), key);
    if (cached.isPresent()) {
      return recall.apply(
          RunResult.of(cached.get(), request.by(), part.name(), RunResult.Origin.EARLIER_SWEEP));
    }
    CapturedRun made = sandbox.run(request);
    Optional.ofNullable(unsettled.put(key, made)).ifPresent(CapturedRun::close);
    RunResult run = read.apply(made, RunResult.Origin.THIS_ATTEMPT);
    fresh.put(key, new CachedRun(run.outcome(), run.transcript()));
    return run;
  }

  /** A digest of all that sets one run apart from the others of its testbed. */
  static String key(Job job, Request request, Places places) {
    Digest digest =
        new Digest()
            .add(job.id().name())
            .add(request.bounds() + " " + places.isPrivate() + request.written());
    for (Invocation step : request.steps()) {
      Stream.of(List.of(step.program(), step.folder(), step.input()), step.arguments())
          .flatMap(List::stream)
          .forEach(word -> digest.add(places.hide(word)));
      digest.add(Boolean.toString(step.merged()));
      step.environment().forEach((name, value) -> digest.add(name + "=" + places.hide(value)));
    }
    Stream.of(request.staged(), request.files())
        .forEach(
            files ->
                new TreeMap<>(files).forEach((name, content) -> digest.add(name).add(content)));
    return digest.hex();
  }

  /**
   * Ends an attempt that counts. The next subject may use its runs, and the cache its answers, by
   * key.
   */
  public Map<String, CachedRun> trust() {
    Map<String, CachedRun> answers = Map.copyOf(fresh);
    trusted.putAll(unsettled);
    unsettled.clear();
    fresh.clear();
    return answers;
  }

  /** Ends an attempt that does not count. */
  public void discard() {
    unsettled.values().forEach(CapturedRun::close);
    unsettled.clear();
    fresh.clear();
  }

  @Override
  public void close() {
    discard();
    trusted.values().forEach(CapturedRun::close);
  }
}

package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Invocation;
import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.cache.Answer;
import dev.specsweep.sweep.testbed.sandbox.Execution;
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
 * earlier subject, or else the cached answer, or else a new run.
 */
public final class ReferenceAnswers implements AutoCloseable {
  private final Sandbox sandbox;
  private final boolean forSeveralSubjects;

  /**
   * Their output stays where it was captured, so a large one takes no heap between two subjects.
   */
  private final Map<String, Execution> trusted = new HashMap<>();

  private final Map<String, Execution> unsettled = new HashMap<>();
  private final Map<String, Answer> fresh = new HashMap<>();

  public ReferenceAnswers(Sandbox sandbox, int subjects) {
    this.sandbox = sandbox;
    this.forSeveralSubjects = subjects > 1;
  }

  /**
   * The answer to a request.
   *
   * @param read takes in a run that was made
   * @param recall takes in one from the cache
   */
  Run get(
      Job job,
      Scenario scenario,
      Request request,
      BiFunction<Execution, Run.Origin, Run> read,
      UnaryOperator<Run> recall) {
    if (!forSeveralSubjects && !job.cache().isOpen()) {
      try (Execution made = sandbox.run(request)) {
        return read.apply(made, Run.Origin.THIS_ATTEMPT);
      }
    }
    String key = key(job, request);
    if (trusted.containsKey(key)) {
      return read.apply(trusted.get(key), Run.Origin.ANOTHER_SUBJECT);
    }
    Optional<Answer> cached = job.cache().get(job, key);
    if (cached.isPresent()) {
      Transcript transcript = cached.get().transcript();
      String last = transcript.endedEarly() ? transcript.failedStep() : request.by().last().name();
      return recall.apply(
          new Run(
              request.by(),
              scenario.name(),
              List.of(new Execution.Step(last, cached.get().outcome(), "")),
              transcript,
              System.nanoTime(),
              Run.Origin.EARLIER_SWEEP));
    }
    Execution made = sandbox.run(request);
    Optional.ofNullable(unsettled.put(key, made)).ifPresent(Execution::close);
    Run run = read.apply(made, Run.Origin.THIS_ATTEMPT);
    fresh.put(key, new Answer(run.outcome(), run.transcript()));
    return run;
  }

  /** A digest of all that sets one run apart from the others of its testbed. */
  private String key(Job job, Request request) {
    Places places = sandbox.places();
    Digest digest =
        new Digest().add(job.id().name()).add(request.bounds() + " " + places.isPrivate());
    for (Invocation step : request.steps()) {
      Stream.of(List.of(step.program(), step.folder(), step.input()), step.arguments())
          .flatMap(List::stream)
          .forEach(word -> digest.add(places.hide(word)));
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
  public Map<String, Answer> trust() {
    Map<String, Answer> answers = Map.copyOf(fresh);
    trusted.putAll(unsettled);
    unsettled.clear();
    fresh.clear();
    return answers;
  }

  /** Ends an attempt that does not count. */
  public void discard() {
    unsettled.values().forEach(Execution::close);
    unsettled.clear();
    fresh.clear();
  }

  @Override
  public void close() {
    discard();
    trusted.values().forEach(Execution::close);
  }
}

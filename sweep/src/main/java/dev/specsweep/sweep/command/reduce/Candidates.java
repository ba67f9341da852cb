package dev.specsweep.sweep.command.reduce;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.spec.SplitCase;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the job that runs a smaller text in a spec's place. */
final class Candidates {
  /** A candidate that takes this many times as long as the spec did has lost the end of a loop. */
  private static final int PATIENCE = 10;

  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);

  private Candidates() {}

  /** The text that shrinks. */
  static String textOf(Job job) {
    if (isInput(job)) {
      return job.input().stdin().orElseThrow();
    }
    return job.files().containsKey(job.id().file())
        ? requireNonNull(job.files().get(job.id().file()))
        : job.testbed().files(Map.of()).require(job.id());
  }

  /** The spec's job with another text. A text that the format refuses is skipped. */
  static Job of(Result original, String text) {
    Job job = original.job();
    Plan lenient =
        (spec, files) -> {
          try {
            return job.plan().scenarios(spec, files);
          } catch (Fault e) {
            return List.of(Scenario.skipped("unreadable"));
          }
        };
    Duration patience = original.elapsed().multipliedBy(PATIENCE).plus(LEAST_PATIENCE);
    Map<String, String> files = new HashMap<>(job.files());
    SplitCase.Input input = job.input();
    if (isInput(job)) {
      input = new SplitCase.Input(Optional.of(text), input.args(), input.env());
    } else {
      files.put(job.id().file(), text);
    }
    return new Job(
        job.testbed(),
        job.id(),
        lenient,
        job.settings().within(atMost(job.settings().bounds(), patience)),
        files,
        input,
        job.cache());
  }

  /** Of a case that has an input and no text, it is the input that shrinks. */
  private static boolean isInput(Job job) {
    return job.input().stdin().isPresent() && !job.files().containsKey(job.id().file());
  }

  private static Bounds atMost(Bounds bounds, Duration time) {
    Duration cpu = Collections.min(List.of(bounds.cpu(), time));
    Duration wall = Collections.min(List.of(bounds.wall(), time));
    return new Bounds(
        cpu,
        wall.toMillis() / (double) cpu.toMillis(),
        bounds.memory(),
        bounds.output(),
        bounds.scratch(),
        bounds.processes());
  }
}

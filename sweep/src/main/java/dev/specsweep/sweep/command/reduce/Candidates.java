package dev.specsweep.sweep.command.reduce;

import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.spec.SplitCase;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the job that runs a smaller text in a spec's place. */
public final class Candidates {
  /** A candidate that takes this many times as long as the spec did has lost the end of a loop. */
  private static final int PATIENCE = 10;

  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);

  private Candidates() {}

  /** The text that shrinks. */
  public static String textOf(Job job) {
    return isInput(job) ? job.input().stdin().orElseThrow() : job.text();
  }

  /** The spec's job with another text. A text that the format refuses is skipped. */
  public static Job of(Job original, Duration elapsed, String text) {
    Duration patience = elapsed.multipliedBy(PATIENCE).plus(LEAST_PATIENCE);
    Job job =
        original.by(original.plan().lenient()).within(bounds -> bounds.withTimeAtMost(patience));
    if (!isInput(job)) {
      return withOnlyItsCommands(job.withText(text), original);
    }
    SplitCase.Input input =
        new SplitCase.Input(Optional.of(text), job.input().args(), job.input().env());
    return new Job(
        job.testbed(), job.id(), job.plan(), job.settings(), job.files(), input, job.shortCuts());
  }

  /** A cut may take a spec's own command away, but never make another of it. */
  private static Job withOnlyItsCommands(Job job, Job original) {
    return commandsOf(original).containsAll(commandsOf(job))
        ? job
        : job.by((spec, files) -> List.of(Scenario.skipped("a command was cut")));
  }

  private static Set<String> commandsOf(Job job) {
    return Stream.concat(Stream.of(""), job.settings().stated().list(Directive.SCENARIOS).stream())
        .flatMap(name -> job.settings().in(name).run().stream())
        .collect(Collectors.toSet());
  }

  /** Of a case that has an input and no text, it is the input that shrinks. */
  private static boolean isInput(Job job) {
    return job.input().stdin().isPresent() && !job.files().containsKey(job.id().file());
  }
}

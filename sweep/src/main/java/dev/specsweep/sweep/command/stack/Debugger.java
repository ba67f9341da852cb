package dev.specsweep.sweep.command.stack;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.text.Resources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a subject that crashed or passed a bound once more, under gdb or lldb, and in the same
 * sandbox.
 */
public record Debugger(Path program) {
  /** What a debugger may use beyond the spec's bounds, mostly to read symbols. */
  private static final Duration OWN_TIME = Duration.ofSeconds(20);

  private static final long OWN_MEMORY = 1 << 30;
  private static final int OWN_PROCESSES = 256;

  /** Ten looks then end shortly before the time at which the run was stopped. */
  private static final double LOOK_AFTER = 0.09;

  public static Optional<Debugger> find(Caller caller) {
    return Stream.of("gdb", "lldb")
        .flatMap(name -> caller.find(name, caller.searchPath()).stream())
        .findFirst()
        .map(Debugger::new);
  }

  /** Whether the subject died or was stopped. */
  public static boolean hasAStack(Result result) {
    return result.subject().isPresent()
        && result.unmasked().compared()
        && (result.unmasked().verdict() == Verdict.CRASH || hung(result));
  }

  public static boolean hung(Result result) {
    return result
        .subject()
        .filter(run -> run.outcome().ending() instanceof Ending.Exceeded)
        .isPresent();
  }

  public Optional<NativeStack> stackOf(Result failure, Engine engine) {
    return hasAStack(failure)
        ? stackIn(engine.resultsOf(List.of(jobFor(failure))).get(0), failure)
        : Optional.empty();
  }

  public Job jobFor(Result failure) {
    RunResult run = failure.subject().orElseThrow();
    double pause =
        Math.max(0.01, LOOK_AFTER * (double) run.outcome().usage().elapsed().toMillis() / 1000);
    UnaryOperator<List<Invocation>> traced =
        steps ->
            IntStream.range(0, steps.size())
                .mapToObj(
                    i ->
                        i == run.steps().size() - 1
                            ? under(
                                steps.get(i),
                                hung(failure) ? String.format(Locale.ROOT, "%.3f", pause) : "0")
                            : steps.get(i))
                .toList();
    Job job = failure.job();
    return job.by(
            (spec, files) ->
                job.plan().scenarios(spec, files).stream()
                    .map(
                        one ->
                            one.with(
                                traced,
                                one.name().equals(failure.scenario().name())
                                    ? Scenario.UNCOMPARED
                                    : Scenario.skipped("another scenario")))
                    .toList())
        .within(
            own ->
                new Bounds(
                    own.cpu().multipliedBy(2).plus(OWN_TIME),
                    own.wallRatio(),
                    new ByteSize(own.memory().bytes() + OWN_MEMORY),
                    Bounds.DEFAULT.output(),
                    Collections.max(List.of(own.scratch(), Bounds.DEFAULT.scratch())),
                    own.processes() + OWN_PROCESSES));
  }

  /** The stack that the job of a failure gave. */
  public static Optional<NativeStack> stackIn(Result traced, Result failure) {
    return traced.runs().stream()
        .filter(run -> run.scenario().equals(failure.ranAs().settings().scenario()))
        .findFirst()
        .flatMap(run -> NativeStack.in(run.transcript().stdout(), hung(failure)));
  }

  private Invocation under(Invocation step, String pause) {
    Map<String, String> environment = new HashMap<>(step.environment());
    environment.remove("BASH_ENV");
    // A sanitizer would exit, and leave no stack to look at.
    Stream.of("ASAN_OPTIONS", "UBSAN_OPTIONS", "MSAN_OPTIONS")
        .forEach(
            name ->
                environment.merge(
                    name, "abort_on_error=1:halt_on_error=1", (own, added) -> own + ":" + added));
    List<String> words =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                Resources.text(Debugger.class, "stack.sh"),
                "sh",
                OsText.of(program),
                pause,
                step.program()));
    words.addAll(step.arguments().subList(1, step.arguments().size()));
    return new Invocation("/bin/sh", words, environment, step.folder(), step.input());
  }
}

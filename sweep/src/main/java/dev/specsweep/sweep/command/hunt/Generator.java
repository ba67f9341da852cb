package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.programs.HostCommand;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.context.RunnerPool;
import dev.specsweep.sweep.schedule.Engine;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/**
 * The programs that a command of the user's prints. It has the caller's folder and environment, and
 * the config's bounds.
 */
final class Generator implements Programs {
  private static final String SEED = "{seed}";
  private static final int SAMPLES = 24;

  /** If so many programs are all the same, the next will be too. */
  private static final int MOST_ALIKE = 200;

  private static final long MOST_BYTES = 32 << 20;

  private final String script;
  private final Engine engine;
  private final Bounds bounds;
  private final long first;
  private final RunnerPool pool;
  private List<String> samples = List.of();
  private int largest = 1;
  private long made;
  private boolean varied;

  Generator(String script, long first, Bounds config, WorkFolder work, Engine engine) {
    this.script = script;
    this.first = first;
    this.engine = engine;
    this.bounds = Limit.OUTPUT.set(config, Target.LARGEST.toString());
    WorkFolder own = work.another();
    this.pool = new RunnerPool(engine.workers(), () -> Runner.onHost(own));
  }

  /** Makes the first few, or as many as the hunt will try. */
  Generator primed(long tries) {
    samples = make(first, (int) Math.min(tries, SAMPLES));
    return this;
  }

  @Override
  public List<String> samples() {
    return samples;
  }

  @Override
  public List<String> from(long seed, int count) {
    List<String> programs =
        seed - first < samples.size()
            ? samples.subList(
                (int) (seed - first), (int) Math.min(samples.size(), seed - first + count))
            : make(seed, (int) Math.min(count, MOST_BYTES / largest));
    made += programs.size();
    varied |= !programs.stream().allMatch(samples.get(0)::equals);
    if (made >= MOST_ALIKE) {
      requireVaried();
    }
    return programs;
  }

  @Override
  public void requireVaried() {
    if (made > 1 && !varied) {
      throw new Fault(
          "--generate: the command printed "
              + (samples.get(0).isEmpty() ? "nothing" : "the same program")
              + " for each of "
              + made
              + " seeds; have it print to stdout a program that depends on "
              + SEED);
    }
  }

  /** They end before the first seed that fails, which fails when it is asked for first. */
  private List<String> make(long seed, int count) {
    AtomicLong failed = new AtomicLong(Long.MAX_VALUE);
    List<CompletableFuture<Optional<Transcript>>> runs =
        LongStream.range(seed, seed + count)
            .mapToObj(
                own ->
                    pool.submit(
                        runner ->
                            own > failed.get()
                                ? Optional.<Transcript>empty()
                                : Optional.of(run(own, runner, failed))))
            .toList();
    List<Transcript> ended =
        runs.stream().map(RunnerPool::await).flatMap(Optional::stream).toList();
    List<String> programs =
        ended.stream().takeWhile(Transcript::succeeded).map(Transcript::stdout).toList();
    if (programs.isEmpty()) {
      throw failure(seed, ended.get(0));
    }
    programs.forEach(program -> largest = Math.max(largest, program.length()));
    return programs;
  }

  private Fault failure(long seed, Transcript run) {
    boolean floods = run.ending() instanceof Ending.Exceeded over && over.bound() == Bound.OUTPUT;
    return new Fault(
        "--generate: for seed "
            + seed
            + ", the command "
            + (floods
                ? "printed more output than the limit of " + Target.LARGEST
                : "failed (" + run.ending() + ")")
            + "; it must print one program and exit 0, within the config's limits"
            + Excerpt.last(new Transcript(run.ending(), "", run.stderr())));
  }

  /** It lowers {@code failed} to its seed, if it fails. */
  private Transcript run(long seed, Runner runner, AtomicLong failed) {
    Invocation command =
        HostCommand.shell(engine.context().caller(), script.replace(SEED, Long.toString(seed)));
    Transcript run = HostCommand.run(runner, command, bounds, engine.stopping());
    if (!run.succeeded()) {
      failed.accumulateAndGet(seed, Math::min);
      return run;
    }
    return new Transcript(run.ending(), run.stdout(), "");
  }

  @Override
  public void close() {
    pool.close();
  }
}

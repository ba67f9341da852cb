package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.programs.HostCommand;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The commands of a sweep that are not under test. They go through the helper like runs, since the
 * caller's umask, locale and signals would otherwise reach the fixtures and the header.
 */
public final class SetupRunner {
  private static final Bounds PROBE = Limit.WALL_RATIO.set(Limit.CPU.set(Bounds.AMPLE, "1m"), "1");

  private final WorkFolder work;
  private final SweepConfig config;
  private final Commands commands;
  private final BooleanSupplier interrupted;

  public SetupRunner(
      WorkFolder work, SweepConfig config, Commands commands, BooleanSupplier interrupted) {
    this.work = work;
    this.config = config;
    this.commands = commands;
    this.interrupted = interrupted;
  }

  /** Runs the config's setup in a tree, if it has one. */
  public void setUp(FixtureTree tree) {
    config
        .suite()
        .setup()
        .ifPresent(
            setup -> {
              Path spare = work.place("made");
              Folders.delete(spare);
              tree.setUp(() -> run(setup, Optional.empty(), tree.root(), Bounds.AMPLE), spare);
            });
  }

  /** The first line that an interpreter's version command prints, if it has one. */
  public Optional<String> version(Interpreter of) {
    return of.version()
        .map(
            command -> {
              Transcript probe = run(command, Optional.of(of), work.tree(), PROBE);
              return Lines.of(probe.stdout() + "\n" + probe.stderr())
                  .map(String::strip)
                  .filter(line -> !line.isEmpty())
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new Fault(
                              command.place()
                                  + ": the command printed nothing; give one that prints a version"));
            });
  }

  private Transcript run(
      CommandWords command, Optional<Interpreter> side, Path tree, Bounds bounds) {
    try (Runner runner = Runner.onHost(work)) {
      Places places = Places.onHost(tree, runner.folders());
      Transcript transcript =
          HostCommand.run(runner, commands.forSweep(command, side, places), bounds, interrupted)
              .map(places::hide);
      if (!transcript.succeeded()) {
        throw new Fault(
            command.place()
                + ": the command failed ("
                + transcript.ending()
                + "); it runs with a run's environment, so pass what it needs in [env]"
                + Excerpt.last(transcript));
      }
      return transcript;
    }
  }
}

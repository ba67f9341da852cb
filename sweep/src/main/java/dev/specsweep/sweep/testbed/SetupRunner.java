package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.sandbox.Capture;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import dev.specsweep.sweep.testbed.tree.KeptTree;
import dev.specsweep.sweep.testbed.tree.LinkCopies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The commands of a sweep that are not under test. They go through the helper like runs, since the
 * caller's umask, locale and signals would otherwise reach the fixtures and the header.
 */
final class SetupRunner {
  private static final Bounds PROBE = Limit.WALL_RATIO.set(Limit.CPU.set(Bounds.AMPLE, "1m"), "1");

  private final WorkFolder work;
  private final SweepConfig config;
  private final Commands commands;
  private final BooleanSupplier interrupted;

  SetupRunner(WorkFolder work, SweepConfig config, Commands commands, BooleanSupplier interrupted) {
    this.work = work;
    this.config = config;
    this.commands = commands;
    this.interrupted = interrupted;
  }

  /** Builds the fixture tree: the suite, the format's own files, the overlay and the setup. */
  FixtureTree buildTree(
      Path root, Listing suite, Map<String, String> formatFiles, Optional<KeptTree> kept) {
    List<Listing> layers = new ArrayList<>(List.of(suite));
    layerOf(formatFiles).ifPresent(layers::add);
    config.suite().overlay().ifPresent(overlay -> layers.add(Listing.of(overlay, Set.of())));
    List<Path> exempt = new ArrayList<>(config.sandbox().writable());
    exempt.addAll(
        List.of(
            work.path(), root, config.file().recordRoot().path(), config.file().state().path()));
    LinkCopies.Rules links =
        new LinkCopies.Rules(suite.root(), path -> exempt.stream().anyMatch(path::startsWith));
    FixtureTree tree;
    try {
      tree =
          kept.isPresent()
              ? kept.get().update(layers, links, interrupted)
              : FixtureTree.build(root, layers, links, interrupted);
    } catch (Fault e) {

      throw e;
    }

    config
        .suite()
        .setup()
        .ifPresent(
            setup -> {
              Path spare = work.place("made");
              Folders.delete(spare);
              tree.setUp(() -> run(setup, Optional.empty(), onHost(root), Bounds.AMPLE), spare);
            });
    return tree;
  }

  /** Writes the format's own files into the work folder, if it has any. */
  Optional<Listing> layerOf(Map<String, String> formatFiles) {
    if (formatFiles.isEmpty()) {
      return Optional.empty();
    }
    Path own = Folders.create(work.place("format"));
    formatFiles.forEach(
        (name, text) -> Folders.writeForAll(own.resolve(name), OsText.encode(text)));
    return Optional.of(Listing.of(own, Set.of()));
  }

  /** The first line that an interpreter's version command prints, if it has one. */
  Optional<String> version(Interpreter of, FixtureTree tree, Sandboxes sandboxes) {
    return of.version()
        .map(
            command -> {
              Transcript probe = run(command, Optional.of(of), onHost(work.tree()), PROBE);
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

  private Sandbox onHost(Path tree) {
    return Sandbox.onHost(Runner.onHost(work), tree, Optional.empty());
  }

  private Transcript run(
      CommandWords command, Optional<Interpreter> side, Sandbox sandbox, Bounds bounds) {
    try (sandbox) {
      Capture stdout = new Capture();
      Capture stderr = new Capture();
      Invocation invocation = commands.forSweep(command, side, sandbox.places());
      Ending ending =
          sandbox
              .runner()
              .run(invocation, bounds, stdout, stderr, interrupted::getAsBoolean)
              .ending();
      Transcript transcript =
          new Transcript(ending, stdout.text(), stderr.text()).map(sandbox.places()::hide);
      if (!transcript.succeeded()) {
        throw new Fault(
            command.place()
                + ": the command failed ("
                + ending
                + "); it runs with a run's environment, so pass what it needs in [env]"
                + Excerpt.last(transcript));
      }
      return transcript;
    }
  }
}

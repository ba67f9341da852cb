package dev.specsweep.sweep.testbed;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.RefusedWrite;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.HostCommand;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.files.SealedFile;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SplitSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.RunnerPool;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.inputs.InputFiles;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import dev.specsweep.sweep.testbed.tree.LinkCopies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Runs the command that splits files, under bounds, and keeps its answers while its inputs are
 * unchanged.
 */
final class SplitCommand {
  private static final ByteSize LONGEST_ANSWER = ByteSize.mebibytes(256);

  private static final String READER = "split";

  private final Project project;
  private final SplitSettings.ByCommand settings;
  private final Commands commands;
  private final Listing suite;
  private final Context context;
  private final InputFiles inputs;

  SplitCommand(
      Project project,
      SplitSettings.ByCommand settings,
      Commands commands,
      Listing suite,
      Context context,
      ReadListener listener) {
    this.project = project;
    this.settings = settings;
    this.commands = commands;
    this.suite = suite;
    this.context = context;
    settings.inputs().stream()
        .filter(Files::notExists)
        .findFirst()
        .ifPresent(
            missing -> {
              throw project
                  .config()
                  .file()
                  .bad(
                      "split",
                      "inputs",
                      "there is no "
                          + context.caller().show(missing)
                          + "; give paths from this file's folder");
            });
    List<Path> read = Stream.concat(settings.inputs().stream(), besideItsScripts()).toList();
    this.inputs =
        new InputFiles(
            project.config(),
            commands,
            suite,
            List.of(Interpreter.of(READER, settings.command(), read)),
            listener);
  }

  /**
   * A script may read whatever lies in its folder or below. Its modules are also named one by one,
   * since {@code watch} does not follow all of the config's folder.
   */
  private Stream<Path> besideItsScripts() {
    List<Path> paths = new ArrayList<>();
    for (String word : settings.command().words()) {
      Path script = project.config().file().resolve(word);
      String extension = word.substring(Placeholders.stem(word).length());
      try {
        if (word.contains("/")
            && Files.isRegularFile(script)
            && commands
                .onPath(OsText.of(requireNonNull(script.getFileName())), Optional.empty())
                .filter(script::equals)
                .isEmpty()) {
          Path folder = requireNonNull(script.getParent());
          paths.add(folder);
          Folders.list(folder).stream()
              .filter(module -> !extension.isEmpty() && OsText.of(module).endsWith(extension))
              .forEach(paths::add);
        }
      } catch (IOException e) {
        throw Fault.io("read the folder of", script, e);
      }
    }
    return paths.stream();
  }

  /** What the command prints for some of the specs' files. */
  Map<String, String> answers(List<String> specs, List<String> files) {
    Path folder = Folders.create(project.state().prepareOwn("split"));
    String shared = sharedInputs(specs);
    Map<String, Path> kept = new HashMap<>();
    Map<String, String> answers = new HashMap<>();
    List<String> missing = new ArrayList<>();
    for (String file : files) {
      Path place =
          folder.resolve(
              new Digest().add(shared).add(file).add(Checksum.ofAll(suite.path(file))).hex());
      kept.put(file, place);
      SealedFile.read(place)
          .filter(bytes -> inputs.tooLargeFor(READER).isEmpty())
          .ifPresentOrElse(
              bytes -> answers.put(file, OsText.decode(bytes)), () -> missing.add(file));
    }
    // A script may read what nothing names, so one of its kept answers is asked for again.
    List<String> known = List.copyOf(answers.keySet());
    Optional<String> sample =
        known.isEmpty()
            ? Optional.empty()
            : Optional.of(known.get(ThreadLocalRandom.current().nextInt(known.size())));
    Optional<String> before = sample.map(answers::get);
    BiConsumer<String, String> keep =
        (file, answer) -> {
          if (!answer.equals(answers.put(file, answer))) {
            SealedFile.write(requireNonNull(kept.get(file)), OsText.encode(answer));
          }
        };
    runAll(Stream.concat(sample.stream(), missing.stream()).toList(), keep);
    if (!before.equals(sample.map(answers::get))) {
      runAll(known, keep);
    }
    if (files.size() == specs.size()) {
      forgetAllBut(new HashSet<>(kept.values()), folder);
    }
    return answers;
  }

  /**
   * A digest of all but the file itself that an answer may depend on. Of the suite, that is every
   * file that is not a spec.
   */
  private String sharedInputs(List<String> specs) {
    Digest digest =
        new Digest()
            .add(
                settings.command().words()
                    + " "
                    + commands.passed()
                    + project.config().environment().set())
            .add(inputs.digestFor(READER));
    Set<String> own = new HashSet<>(specs);
    suite
        .entries()
        .forEach(
            (name, stamp) -> {
              if (!stamp.isFolder() && !own.contains(name)) {
                digest.add(name + stamp);
              }
            });
    return digest.hex();
  }

  private static void forgetAllBut(Set<Path> current, Path folder) {
    try {
      Folders.list(folder).stream()
          .filter(file -> !current.contains(file) && file.toString().matches(".*/\\p{XDigit}{64}"))
          .forEach(Folders::delete);
    } catch (IOException e) {
      // What is left costs only room.
    }
  }

  private void runAll(List<String> files, BiConsumer<String, String> each) {
    try (WorkFolder work = context.openWorkFolder()) {
      inputs.addLinksOf(
          FixtureTree.build(
              work.tree(),
              List.of(suite),
              LinkCopies.Rules.of(project.config(), work.path()),
              context.interrupt()));
      PrivateView view =
          PrivateView.showing(inputs.mentioned(), Sandboxes.accessOf(project.config()));
      boolean inView = Runner.whyNoView(work, view).isEmpty();
      try (RunnerPool pool =
          new RunnerPool(context.workers(), () -> Runner.guarded(work, view, inView))) {
        String tree = inView ? PrivateView.TREE : OsText.of(work.tree());
        List<CompletableFuture<String>> answers =
            files.stream()
                .map(
                    file ->
                        pool.submit(
                            runner ->
                                run(file, runner, new Places(tree, work.tree(), runner.folders()))))
                .toList();
        for (int i = 0; i < files.size(); i++) {
          each.accept(files.get(i), RunnerPool.await(answers.get(i)));
        }
      }
    }
  }

  private String run(String file, Runner runner, Places places) {
    Bounds given =
        project
            .config()
            .settingsOf(
                new SpecId(file), id -> !id.isCase() && suite.entries().containsKey(id.file()))
            .bounds();
    Bounds usual = Bounds.DEFAULT;
    // Bounds that suit one small case must not stop the command that lists them all.
    Bounds bounds =
        new Bounds(
            Collections.max(List.of(given.cpu(), usual.cpu())),
            Math.min(1, given.wallRatio()),
            Collections.max(List.of(given.memory(), usual.memory())),
            LONGEST_ANSWER,
            usual.scratch(),
            Project.PROCESSES);
    Transcript run =
        HostCommand.run(
            runner,
            commands.forSplit(settings.command(), file, places),
            bounds,
            context.interrupt());
    Ending ending = run.ending();
    if (!run.succeeded()) {
      String errors =
          places.hide(run.stderr().substring(0, Math.min(run.stderr().length(), 1 << 20)));
      throw new Fault(
          settings.command().place()
              + ": for "
              + Escapes.escape(file)
              + ", the command failed ("
              + ending
              + "); correct it, or exclude the file"
              + Excerpt.last(new Transcript(ending, "", errors))
              + RefusedWrite.remedyFor(errors));
    }
    return run.stdout().replace(places.suite(), PrivateView.TREE);
  }
}

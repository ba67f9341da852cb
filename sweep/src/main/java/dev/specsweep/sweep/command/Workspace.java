package dev.specsweep.sweep.command;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Os;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.RecordLock;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.project.LikelyMistakes;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.SetupRunner;
import dev.specsweep.sweep.testbed.Suite;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.inputs.DyldVariables;
import dev.specsweep.sweep.testbed.inputs.InputFiles;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one command works with: a work folder, its lock on the records, the suite's copy, and a
 * testbed for each subject. Closing it gives them all back.
 */
public final class Workspace implements AutoCloseable {
  private final Context context;
  private final boolean keepsTree;
  private final ReadListener listener;
  private Stopwatch stopwatch = new Stopwatch();
  private final WorkFolder work;
  private List<Testbed> testbeds = List.of();
  private Optional<String> referenceVersion = Optional.empty();

  public Workspace(Context context) {
    this(context, true, ReadListener.NONE);
  }

  /**
   * Opens a work folder.
   *
   * @param keepsTree whether the copy of a large suite is kept for the next command
   */
  public Workspace(Context context, boolean keepsTree, ReadListener listener) {
    this.context = context;
    this.keepsTree = keepsTree;
    this.listener = listener;
    this.work = context.openWorkFolder();
    if (work.refusesSubreaper()) {
      context
          .warn()
          .accept(
              "this system allows no subreaper, as under qemu-user, so runs are followed by process group, and a daemon that one starts can outlive it");
    }
    stopwatch.forgetChildren();
  }

  public WorkFolder work() {
    return work;
  }

  /** Has the next sweep count nothing from before now. */
  public void lap() {
    stopwatch = stopwatch.lap();
  }

  public Sweep sweep(String command, Engine engine) {
    return sweep(command, engine, Instant.now().toString());
  }

  /** Opens a sweep, which may go on from one that began earlier. */
  public Sweep sweep(String command, Engine engine, String started) {
    return new Sweep(command, engine, stopwatch, started);
  }

  /**
   * Keeps other sweeps off some subjects' records, and reads those. Commands that only read can
   * share them.
   */
  public Map<String, Ledger> lock(List<ConfigFile> subjects, boolean toWrite) {
    work.beforeClosing(new RecordLock(subjects, toWrite)::close);
    Map<String, Ledger> ledgers = new LinkedHashMap<>();
    subjects.forEach(subject -> ledgers.put(subject.subject(), new Ledger(subject, context)));
    stopwatch.mark("prepare");
    return ledgers;
  }

  /** Gets some subjects ready to run what a filter selects. */
  public List<Testbed> prepare(List<Project> projects, SpecFilter filter) {
    return prepare(projects, filter, selection -> {});
  }

  /** The same, for an argument that must select one spec. */
  public List<Testbed> prepareOne(List<Project> projects, String argument) {
    return prepare(
        projects, SpecFilter.of(List.of(argument)), selection -> selection.requireOne(argument));
  }

  private List<Testbed> prepare(
      List<Project> projects, SpecFilter filter, Consumer<Selection> check) {
    SweepConfig config = projects.get(0).config();

    Suite suite = new Suite(work, projects, filter, context, listener);
    check.accept(suite.selectionFor(projects.get(0)));
    stopwatch.mark("discovery");
    Commands commands = new Commands(config, context.caller());
    List<InputFiles> inputs = takeInputs(projects, commands, suite);
    stopwatch.mark("prepare");
    if (keepsTree) {
      suite.keep();
    }
    while (!suite.copy()) {
      inputs = takeInputs(projects, commands, suite);
    }
    projects.stream()
        .flatMap(
            project ->
                Stream.concat(
                    LikelyMistakes.in(project, suite.selectionFor(project)).stream(),
                    DyldVariables.warnings(project, commands, Os.CURRENT).stream()))
        .distinct()
        .forEach(context.warn());
    SetupRunner setup = new SetupRunner(work, config, commands, context.interrupt());
    setup.setUp(suite.tree());
    stopwatch.mark("tree");
    Set<String> needed = new TreeSet<>();
    for (InputFiles own : inputs) {
      own.afterSetup();
      own.addLinksOf(suite.tree());
      needed.addAll(own.mentioned());
    }

    Sandboxes sandboxes = new Sandboxes(work, config, suite.tree(), needed, context);
    work.beforeClosing(sandboxes::close);
    sandboxes.resolve(config.sandbox().isolation());
    referenceVersion = projects.get(0).reference().flatMap(setup::version);
    return assemble(projects, commands, inputs, suite, sandboxes);
  }

  private List<InputFiles> takeInputs(List<Project> projects, Commands commands, Suite suite) {
    return projects.stream()
        .map(project -> InputFiles.of(project, commands, suite.listing(), listener))
        .toList();
  }

  private List<Testbed> assemble(
      List<Project> projects,
      Commands commands,
      List<InputFiles> inputs,
      Suite suite,
      Sandboxes sandboxes) {
    testbeds =
        IntStream.range(0, projects.size())
            .mapToObj(
                i ->
                    Testbed.of(
                        projects.get(i),
                        context,
                        commands,
                        inputs.get(i),
                        suite,
                        sandboxes,
                        referenceVersion))
            .toList();
    return testbeds;
  }

  /**
   * Takes the inputs anew, and brings the testbeds up to date with them. That costs a rebuilt
   * subject or a saved spec no more than its own files.
   *
   * @param changed the suite's files that may have changed
   * @return nothing if the change went deeper, and only a new workspace will do
   */
  public Optional<List<Testbed>> refresh(Set<String> changed) {
    Testbed first = testbeds.get(0);
    Suite suite = first.suite();
    if (!(changed.isEmpty() || first.sandboxes().release()) || !suite.refresh(changed)) {
      return Optional.empty();
    }
    List<Project> projects = testbeds.stream().map(Testbed::project).toList();
    Commands commands = new Commands(first.config(), context.caller());
    List<InputFiles> inputs = takeInputs(projects, commands, suite);
    for (int i = 0; i < projects.size(); i++) {
      InputFiles then = testbeds.get(i).inputs().files();
      InputFiles now = inputs.get(i);
      now.addLinksOf(suite.tree());
      if (!now.mentioned().equals(then.mentioned())
          || !Stream.of(InputFiles.TREE, Interpreter.REFERENCE)
              .allMatch(reader -> now.digestFor(reader).equals(then.digestFor(reader)))) {
        return Optional.empty();
      }
    }
    return Optional.of(assemble(projects, commands, inputs, suite, first.sandboxes()));
  }

  /**
   * Has all runs from here on be {@linkplain Sandboxes#sealed sealed}, as a mutant's must.
   *
   * @param otherwise what the user can do where that is impossible
   */
  public List<Testbed> seal(String otherwise) {
    Sandboxes usual = testbeds.get(0).sandboxes();
    usual
        .whyNotSealed()
        .ifPresent(
            why -> {
              throw new Fault(
                  "a mutated program can do anything, so it runs only in a private view, with a read-only host and no network. There is none here: "
                      + why
                      + ", or "
                      + otherwise);
            });
    Sandboxes sealed = usual.sealed();
    testbeds = testbeds.stream().map(testbed -> testbed.in(sealed)).toList();
    return testbeds;
  }

  /** The engine for the subjects that have been prepared. */
  public Engine engine() {
    return new Engine(testbeds.get(0).sandboxes(), context, context.workers());
  }

  @Override
  public void close() {
    work.close();
  }
}

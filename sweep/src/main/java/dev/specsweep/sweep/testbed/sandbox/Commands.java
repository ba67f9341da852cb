package dev.specsweep.sweep.testbed.sandbox;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.text.ShellWords;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns the config's commands into invocations: programs found, placeholders expanded. */
public final class Commands {
  /** The staged file that holds a case's input. */
  public static final String STDIN = "stdin";

  private final SweepConfig config;
  private final Caller caller;
  private final Map<String, String> passed = new TreeMap<>();
  private final Cache<CommandWords, Path> programs = Caffeine.newBuilder().build();

  public Commands(SweepConfig config, Caller caller) {
    this.config = config;
    this.caller = caller;
    passed.put("PATH", caller.searchPath());
    for (String name : config.environment().pass()) {
      Optional.ofNullable(caller.environment().get(name))
          .ifPresent(value -> passed.put(name, value));
    }
  }

  /** The caller's variables that runs can see. */
  public Map<String, String> passed() {
    return passed;
  }

  /** The same, less each folder of PATH in which no program can be found. */
  public Map<String, String> visiblyPassed() {
    Map<String, String> variables = new TreeMap<>(passed);
    variables.computeIfPresent(
        "PATH",
        (name, path) ->
            Stream.of(path.split(":", -1))
                .distinct()
                .filter(folder -> !folder.startsWith("/") || mayHoldPrograms(OsText.path(folder)))
                .collect(joining(":")));
    return variables;
  }

  private static boolean mayHoldPrograms(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.anyMatch(entry -> Files.isRegularFile(entry) && Files.isExecutable(entry));
    } catch (IOException | UncheckedIOException e) {
      return Files.isDirectory(folder);
    }
  }

  public Caller caller() {
    return caller;
  }

  /**
   * One interpreter's commands for a spec, one for each step.
   *
   * @param input what the spec was given when it was split from its file
   */
  public List<Invocation> forSpec(
      Interpreter side,
      Launch launch,
      SpecId id,
      SpecSettings settings,
      SplitCase.Input input,
      Places places) {
    String spec = id.file();
    Map<String, String> values = values(places.suite(), places.folders(), spec);
    values.put(Placeholders.SCENARIO, settings.scenario().split("/", 2)[0]);
    String specPath = places.suite() + "/" + spec;
    String folder =
        switch (config.suite().cwd()) {
          case ROOT -> places.suite();
          case SPEC -> specPath.substring(0, specPath.lastIndexOf('/'));
          case SCRATCH -> places.folders().cwd();
        };
    // The command that split the file knows the tree by a view's path.
    UnaryOperator<String> here = text -> text.replace(PrivateView.TREE, places.suite());
    List<String> own = new ArrayList<>();
    input.args().forEach(word -> own.add(here.apply(word)));
    settings.args().forEach(word -> own.add(Placeholders.expand(word, values)));
    values.put(
        Placeholders.ARGS,
        own.isEmpty() ? "" : own.stream().map(ShellWords::quote).collect(joining(" ")));
    boolean append =
        !own.isEmpty() && side.words().stream().noneMatch(word -> word.contains(Placeholders.ARGS));
    String stdin =
        input.stdin().isPresent()
            ? places.folders().staged() + "/" + STDIN
            : stdin(spec, values, places);
    List<String> lines = settings.run();
    List<Invocation> invocations = new ArrayList<>();
    for (int i = 0; i < (lines.isEmpty() ? side.steps().size() : lines.size()); i++) {
      Invocation invocation;
      if (lines.isEmpty()) {
        Interpreter.Step step = side.steps().get(i);
        List<String> words = step.command().words();
        List<String> arguments =
            new ArrayList<>(launch.arguments().apply(words.subList(1, words.size())));
        if (append && step.equals(side.last())) {
          arguments.add(Placeholders.ARGS);
        }
        invocation =
            invocation(
                step.command(), arguments, own, Optional.of(side), values, places, folder, stdin);
      } else {
        invocation = forLine(lines.get(i), side, values, places, folder, stdin);
      }
      input.env().forEach((name, value) -> invocation.environment().put(name, here.apply(value)));
      settings
          .env()
          .forEach(
              (name, value) ->
                  invocation.environment().put(name, Placeholders.expand(value, values)));
      invocations.add(invocation);
    }
    if (settings.compare().merge()) {
      invocations.add(invocations.remove(invocations.size() - 1).merging());
    }
    return invocations;
  }

  /** One of a spec's own commands. It has the variables of the side's first step. */
  private Invocation forLine(
      String line,
      Interpreter side,
      Map<String, String> values,
      Places places,
      String folder,
      String stdin) {
    Map<String, String> environment =
        invocation(
                side.steps().get(0).command(),
                List.of(),
                List.of(),
                Optional.of(side),
                values,
                places,
                folder,
                stdin)
            .environment();
    toolsOf(side)
        .ifPresent(tools -> environment.merge("PATH", tools, (path, first) -> first + ":" + path));
    CommandWords shell = config.suite().shell();
    if (RunLines.isBash(shell)) {
      environment.put("BASH_ENV", places.folders().staged() + "/" + RunLines.PRELUDE);
    }
    List<String> words = new ArrayList<>(shell.words());
    words.replaceAll(word -> Placeholders.expand(word, values));
    words.add(RunLines.expand(line, config.suite().substitutions(), values));
    return new Invocation(
        fixedProgram(shell, Optional.empty()).map(OsText::of).orElse(words.get(0)),
        words,
        environment,
        folder,
        stdin);
  }

  /**
   * The folder of a side's program, if the config gives its path. A spec's own commands look there
   * first.
   */
  public Optional<String> toolsOf(Interpreter side) {
    CommandWords command = side.steps().get(0).command();
    return fixedProgram(command, Optional.of(side))
        .filter(program -> command.program().contains("/"))
        .map(Path::getParent)
        .map(OsText::of);
  }

  /** The command of a batch. It has the folder and the variables of a run alone. */
  public Invocation forBatch(
      Interpreter side,
      CommandWords command,
      List<String> specs,
      String mark,
      Invocation alone,
      Places places) {
    Map<String, String> values = values(places.suite(), places.folders(), "");
    values.put(Placeholders.MARK, mark);
    List<String> arguments =
        command.words().stream()
            .skip(1)
            .map(word -> word.equals(Placeholders.SPECS) ? Placeholders.ARGS : word)
            .toList();
    Invocation batch =
        invocation(
            command,
            arguments,
            specs,
            Optional.of(side),
            values,
            places,
            alone.folder(),
            alone.input());
    return new Invocation(
        batch.program(), batch.arguments(), alone.environment(), alone.folder(), alone.input());
  }

  /** The spec itself is always there, though its text may only lie over the tree. */
  private String stdin(String spec, Map<String, String> values, Places places) {
    Map<String, String> onHost = values(OsText.of(places.hostSuite()), places.folders(), spec);
    return config
        .suite()
        .stdin()
        .filter(
            name ->
                name.equals(Placeholders.SPEC)
                    || Files.isRegularFile(
                        config.file().resolve(Placeholders.expand(name, onHost))))
        .map(name -> absolute(Placeholders.expand(name, values)))
        .orElse(Invocation.NO_INPUT);
  }

  /** The command that splits a file. It starts in the tree's root. */
  public Invocation forSplit(CommandWords command, String file, Places places) {
    return inRoot(
        command, Optional.empty(), values(places.suite(), places.folders(), file), places);
  }

  /**
   * A judge of a spec's output, which lies in the staged files of these names. It starts in the
   * tree's root.
   */
  public Invocation forJudge(
      CommandWords command, String file, String got, String want, Places places) {
    Map<String, String> values = values(places.suite(), places.folders(), file);
    values.put(Placeholders.GOT, places.folders().staged() + "/" + got);
    values.put(Placeholders.WANT, places.folders().staged() + "/" + want);
    return inRoot(command, Optional.empty(), values, places);
  }

  /** A command that is about no spec, such as the setup. It starts in the tree's root. */
  public Invocation forSweep(CommandWords command, Optional<Interpreter> side, Places places) {
    return inRoot(command, side, values(places.suite(), places.folders(), ""), places);
  }

  private Invocation inRoot(
      CommandWords command, Optional<Interpreter> side, Map<String, String> values, Places places) {
    return invocation(
        command,
        command.words().subList(1, command.words().size()),
        List.of(),
        side,
        values,
        places,
        places.suite(),
        Invocation.NO_INPUT);
  }

  private Invocation invocation(
      CommandWords command,
      List<String> arguments,
      List<String> own,
      Optional<Interpreter> side,
      Map<String, String> values,
      Places places,
      String folder,
      String input) {
    Map<String, String> environment = places.folders().environment(caller.searchPath());
    environment.putAll(passed);
    String word = Placeholders.expand(command.program(), values);
    String program = fixedProgram(command, side).map(OsText::of).orElseGet(() -> absolute(word));
    values.put(Placeholders.PROGRAM, program);
    configured(side)
        .forEach((name, value) -> environment.put(name, Placeholders.expand(value, values)));
    List<String> argv = new ArrayList<>(List.of(word.contains("/") ? program : word));
    for (String argument : arguments) {
      if (argument.equals(Placeholders.ARGS)) {
        argv.addAll(own);
      } else {
        argv.add(Placeholders.expand(argument, values));
      }
    }
    return new Invocation(program, argv, environment, folder, input);
  }

  private String absolute(String path) {
    return path.startsWith("/") ? path : OsText.of(config.file().resolve(path));
  }

  /** The variables that the config sets for a side, unexpanded. */
  public Map<String, String> configured(Optional<Interpreter> side) {
    Map<String, String> variables = new LinkedHashMap<>(config.environment().set());
    side.ifPresent(it -> variables.putAll(it.env()));
    return variables;
  }

  private Map<String, String> values(String suite, RunFolders folders, String spec) {
    Map<String, String> values = new HashMap<>();
    if (!spec.isEmpty()) {
      values.putAll(Placeholders.partsOf(spec));
      values.put(Placeholders.SPEC, suite + "/" + spec);
    }
    values.put(Placeholders.SUITE, suite);
    values.put(Placeholders.CONFIG, OsText.of(config.file().folder()));
    values.put(Placeholders.HOME, folders.home());
    values.put(Placeholders.TMP, folders.tmp());
    values.put(Placeholders.STAGED, folders.staged());
    return values;
  }

  /** A text with only {@code {config}} expanded. */
  public String expandFixed(String text) {
    return text.replace(Placeholders.CONFIG, OsText.of(config.file().folder()));
  }

  /**
   * The program of a command, unless it lies in the tree or a run's folders.
   *
   * @throws Fault if there is no such program
   */
  public Optional<Path> fixedProgram(CommandWords command, Optional<Interpreter> side) {
    return Placeholders.variesByRun(command.program())
        ? Optional.empty()
        : Optional.of(programs.get(command, unknown -> find(command, side)));
  }

  /** Looks a name up on a side's own PATH, and then on the caller's. */
  public Optional<Path> onPath(String name, Optional<Interpreter> side) {
    String ownPath = expandFixed(configured(side).getOrDefault("PATH", caller.searchPath()));
    return caller.find(name, ownPath).or(() -> caller.find(name, caller.searchPath()));
  }

  private Path find(CommandWords command, Optional<Interpreter> side) {
    String word = expandFixed(command.program());
    String split = word.contains(" ") ? ". Each argument is a string of its own in the list" : "";
    if (!word.contains("/")) {
      return onPath(word, side)
          .orElseThrow(
              () ->
                  new Fault(
                      command.place()
                          + ": \""
                          + word
                          + "\" is not on PATH; install it, or give its path, as in \"./"
                          + word
                          + "\""
                          + split));
    }
    Path path = config.file().resolve(word);
    if (!Files.isRegularFile(path)) {
      throw new Fault(
          command.place()
              + ": there is no program "
              + caller.show(path)
              + "; build it, or give its path from this file's folder"
              + split);
    }
    if (!Files.isExecutable(path)) {
      throw new Fault(
          command.place() + ": " + caller.show(path) + " is not executable; run chmod +x on it");
    }
    return path;
  }
}

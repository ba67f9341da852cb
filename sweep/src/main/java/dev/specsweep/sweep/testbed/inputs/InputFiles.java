package dev.specsweep.sweep.testbed.inputs;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The host's files that one subject's results depend on, each under its {@link InputKind}, as they
 * were before the suite was copied.
 */
public final class InputFiles {
  /** The reader of what goes into the fixture tree. No interpreter has this name. */
  public static final String TREE = "/tree";

  private static final String JUDGE = "/judge";

  /** The reader of what every run can read. */
  private static final String ALL = "";

  /** Some files of a part, and the command that reads them. */
  private record Item(InputKind part, String reader, Snapshot files) {}

  private final SweepConfig config;
  private final Commands commands;
  private final Listing suite;
  private final ReadListener listener;
  private final FileRules rules;
  private final InputGuard guard;
  private final List<Item> items = new ArrayList<>();

  private final Map<String, CommandFiles> readers = new LinkedHashMap<>();
  private final Map<Path, Snapshot> linkTargets = new HashMap<>();
  private List<String> links = List.of();
  private List<Snapshot> leftBySetup = List.of();

  /**
   * Takes what the suite's links lead to, and the files of some commands.
   *
   * @throws Fault if a program is missing
   */
  public InputFiles(
      SweepConfig config,
      Commands commands,
      Listing suite,
      List<Interpreter> interpreters,
      ReadListener listener) {
    this.config = config;
    this.commands = commands;
    this.suite = suite;
    this.listener = listener;
    this.rules = new FileRules(config);
    this.guard = new InputGuard(rules);
    List<String> texts = new ArrayList<>(config.suite().substitutions().values());
    for (SpecOverride override : config.overrides()) {
      texts.addAll(override.says().list(Directive.ARGS));
      texts.addAll(override.says().list(Directive.RUN));
      override.says().get(Directive.ENV).ifPresent(env -> texts.addAll(env.values()));
    }
    for (Interpreter one : interpreters) {
      Optional<String> tools =
          config.gives(Directive.RUN) ? commands.toolsOf(one) : Optional.empty();
      readers.put(one.name(), filesOf(one, Stream.concat(texts.stream(), tools.stream()).toList()));
    }
    interpreters.forEach(this::addInterpreter);
    suite.links().forEach(link -> addLinkTarget(suite.path(link)));
  }

  /** Takes all of a project's inputs that lie outside the fixture tree, before that is made. */
  public static InputFiles of(
      Project project, Commands commands, Listing suite, ReadListener listener) {
    SweepConfig config = project.config();
    InputFiles inputs = new InputFiles(config, commands, suite, project.interpreters(), listener);

    config
        .suite()
        .overlay()
        .ifPresent(overlay -> inputs.addFolder(InputKind.OVERLAY, TREE, overlay, path -> false));
    config.suite().setup().ifPresent(inputs::addSetup);
    project.reference().ifPresent(inputs::addVersion);
    config.judges().forEach(inputs::addJudge);
    config
        .suite()
        .stdin()
        .filter(name -> !Placeholders.variesByRun(name))
        .map(config.file()::resolve)
        .ifPresent(
            file -> inputs.guard.addFiles(inputs.addFile(InputKind.STDIN, ALL, file), false));
    Snapshot sources = sources(config);
    inputs.items.add(new Item(InputKind.SOURCES, config.subject().name(), sources));
    if (config.subject().build().isEmpty()) {

      inputs.guard.addFiles(sources, false);
    }
    return inputs;
  }

  private CommandFiles filesOf(Interpreter command, List<String> more) {
    CommandFiles files = new CommandFiles(command, more, commands);
    Stream.of(files.named, files.local, files.folders)
        .forEach(paths -> paths.removeIf(rules::isWritable));
    rules.areCertain(files.core);
    rules.areCertain(command.inputs());
    return files;
  }

  private void addInterpreter(Interpreter interpreter) {
    String name = interpreter.name();
    for (Path input : interpreter.inputs()) {
      listener.readsInput(input, rules.below(input));
      if (interpreter.version().isPresent() && Files.notExists(input)) {
        throw config
            .file()
            .bad(
                name,
                "inputs",
                "there is no "
                    + commands.caller().show(input)
                    + "; give paths from this file's folder");
      }
    }
    CommandFiles files = requireNonNull(readers.get(name));
    files.texts.stream()
        .flatMap(NamedPaths::mentionedIn)
        .map(OsText::path)
        .filter(path -> rules.isOfTheProject(path) && Files.notExists(path))
        .forEach(
            missing ->
                listener.readsInput(
                    missing, rules.below(missing).and(path -> !rules.mayBeALog(path))));
    BiConsumer<InputKind, Path> add =
        (part, file) -> {
          boolean mayBeALog = rules.mayBeALog(file);
          guard.addFiles(addFile(mayBeALog ? InputKind.UNCERTAIN : part, name, file), mayBeALog);
        };
    Stream.concat(files.core.stream(), files.named.stream())
        .forEach(
            file ->
                add.accept(
                    interpreter.isReference()
                        ? InputKind.REFERENCE
                        : name.startsWith(JUDGE) ? InputKind.JUDGE : InputKind.SUBJECT,
                    file));
    files.local.forEach(file -> add.accept(ifOfTheProject(InputKind.FOLDERS, file), file));
    files.folders.forEach(
        folder ->
            guard.addFolder(
                addFolder(
                    ifOfTheProject(InputKind.FOLDERS, folder), name, folder, rules::mayBeALog)));
  }

  private void addJudge(CommandWords command) {
    Interpreter judge = Interpreter.of(JUDGE + readers.size(), command, List.of());
    readers.put(judge.name(), filesOf(judge, List.of()));
    addInterpreter(judge);
  }

  /** What the config's variables name for runs to write in, they name for the setup too. */
  private void addSetup(CommandWords command) {
    CommandFiles files = filesOf(Interpreter.of(TREE, command, List.of()), List.of());
    Predicate<Path> isALog =
        file ->
            rules.mayBeALog(file)
                && readers.values().stream()
                    .anyMatch(
                        other ->
                            other.named.contains(file)
                                || other.folders.stream().anyMatch(file::startsWith));
    Stream.of(files.core, files.named, files.local)
        .flatMap(Collection::stream)
        .filter(isALog.negate())
        .forEach(file -> addFile(ifOfTheProject(InputKind.SETUP, file), TREE, file));
    files.folders.forEach(
        folder -> addFolder(ifOfTheProject(InputKind.SETUP, folder), TREE, folder, isALog));
  }

  /** What the command prints is the part's digest. Its files only say when that may be another. */
  private void addVersion(Interpreter reference) {
    reference.version().stream()
        .flatMap(command -> command.words().stream())
        .filter(word -> word.contains("/") && !Placeholders.variesByRun(word))
        .forEach(word -> addFile(InputKind.VERSION, reference.name(), config.file().resolve(word)));
  }

  private void addLinkTarget(Path link) {
    Path target = RealPaths.real(link);
    if (!target.startsWith(suite.root())
        && !NamedPaths.holdsNoInput(target)
        && !linkTargets.containsKey(target)) {
      linkTargets.put(target, addFolder(InputKind.LINKS, ALL, target, path -> false));
    }
  }

  private static Snapshot sources(SweepConfig config) {
    return Snapshot.of(config.file().folder(), () -> new SubjectSources(config).list(folder -> {}));
  }

  /** The digest of {@link InputKind#SOURCES}, for a machine that may lack every other input. */
  public static String sourcesDigest(SweepConfig config) {
    return digestOf(Stream.of(sources(config)));
  }

  private InputKind ifOfTheProject(InputKind part, Path path) {
    return rules.isOfTheProject(path) ? part : InputKind.MACHINE;
  }

  private Snapshot addFile(InputKind part, String reader, Path file) {
    if (part != InputKind.UNCERTAIN) {
      listener.readsInput(file, file::equals);
    }
    Snapshot snapshot = Snapshot.of(file);
    items.add(new Item(part, reader, snapshot));
    return snapshot;
  }

  /** Gives those of its files that are inputs for certain. */
  private Snapshot addFolder(InputKind part, String reader, Path folder, Predicate<Path> isALog) {
    boolean holdsTheConfig = rules.holdsTheConfig(folder);
    if (!holdsTheConfig) {
      listener.readsInput(folder, rules.below(folder).and(isALog.negate()));
    }
    Snapshot all = Snapshot.below(folder, rules.below(folder));
    Snapshot certain = all.only(file -> !holdsTheConfig && !isALog.test(file));
    items.add(new Item(certain.isSmall() ? part : InputKind.MACHINE, reader, certain));
    items.add(
        new Item(
            InputKind.UNCERTAIN, reader, all.only(file -> holdsTheConfig || isALog.test(file))));
    return certain;
  }

  /**
   * Takes note of what the setup has written among the files that it names. Those are no inputs.
   */
  public void afterSetup() {
    leftBySetup = filesOf(InputKind.SETUP).map(files -> files.again.get()).toList();
    items.replaceAll(
        item ->
            item.reader.equals(TREE) && item.part != InputKind.OVERLAY
                ? new Item(item.part, TREE, item.files.only(file -> !item.files.hasChanged(file)))
                : item);
  }

  /** Takes what the links of the overlay and the setup lead to. */
  public void addLinksOf(FixtureTree tree) {

    links = tree.outsideTargets();
    links.forEach(target -> addLinkTarget(OsText.path(target)));
    tree.uncopied()
        .forEach(
            target ->
                Optional.ofNullable(linkTargets.get(OsText.path(target)))
                    .ifPresent(guard::addFolder));
  }

  /**
   * A digest of a part's files. The setup has two, of which one must agree: a setup that writes its
   * outputs anew each time may write other bytes, and one that does not cannot show which they are.
   */
  String digest(InputKind part) {
    return digestOf(filesOf(part))
        + (part == InputKind.SETUP ? " " + digestOf(leftBySetup.stream()) : "");
  }

  private static String digestOf(Stream<Snapshot> snapshots) {
    Digest digest = new Digest();
    snapshots.forEach(
        files -> {
          if (files.isSmall()) {
            files.addContents(digest);
          } else {
            files.addStamps(digest);
          }
        });
    return digest.hex();
  }

  /** A digest of each file of some parts. */
  public Map<Path, String> digestsOf(Predicate<InputKind> wanted) {
    Map<Path, String> digests = new HashMap<>();
    for (Item item : items) {
      if (wanted.test(item.part)) {
        Iterator<?> values =
            (item.files.isSmall() ? item.files.checksums() : item.files.files.values()).iterator();
        item.files.files.keySet().forEach(file -> digests.put(file, values.next().toString()));
      }
    }
    return digests;
  }

  /** The file of a part that changed last, with the time of that. */
  Optional<Map.Entry<Path, FileStamp>> newest(InputKind part) {
    return (part == InputKind.SUITE
            ? suite.entries().entrySet().stream()
                .filter(entry -> !entry.getValue().isFolder())
                .map(entry -> Map.entry(suite.path(entry.getKey()), entry.getValue()))
            : filesOf(part).flatMap(some -> some.files.entrySet().stream()))
        .max(Comparator.comparingLong(file -> file.getValue().changedNanos()));
  }

  String environmentDigest() {
    Digest digest = new Digest();
    commands.visiblyPassed().forEach((name, value) -> digest.add(name + "=" + value));
    return digest.hex();
  }

  private Stream<Snapshot> filesOf(InputKind part) {
    return items.stream().filter(item -> item.part == part).map(Item::files);
  }

  /**
   * A digest of the files that one command can read, for a cache of what it gave. Folders go by
   * their stamps, so that an edit in mid-sweep counts even if it is undone.
   */
  public String digestFor(String reader) {
    Digest digest = new Digest();
    for (Snapshot files : filesFor(reader).toList()) {
      if (files.isOneFile()) {
        files.addContents(digest);
      } else {
        files.addStamps(digest);
      }
    }
    return digest.hex();
  }

  /** A folder that a command can read, and that has too many files to tell whether one changed. */
  public Optional<Path> tooLargeFor(String reader) {
    return filesFor(reader).filter(files -> !files.whole).map(files -> files.root).findFirst();
  }

  private Stream<Snapshot> filesFor(String reader) {
    return items.stream()
        .filter(item -> item.reader.equals(reader) || item.reader.equals(ALL))
        .map(Item::files);
  }

  public InputGuard guard() {
    return guard;
  }

  /**
   * Makes sure, when the runs are over, that they all had the same inputs. They do not read the
   * sources of a subject that was built, so an edit of those is only told.
   */
  public void requireHeld(Consumer<String> warn) {
    guard.check();
    guard.checkFolders(true);
    filesOf(InputKind.STDIN)
        .findFirst()
        .flatMap(Snapshot::firstEdit)
        .ifPresent(
            file -> {
              throw guard.changed(file);
            });
    filesOf(InputKind.SOURCES)
        .findFirst()
        .flatMap(Snapshot::firstEdit)
        .ifPresent(
            file -> {
              if (config.subject().build().isEmpty()) {
                throw guard.changed(file);
              }
              warn.accept(
                  commands.caller().show(file)
                      + " changed during the sweep, so the rows are of the build from before that");
            });
  }

  /** The host's paths that runs may need to see. */
  public Set<String> mentioned() {
    Set<String> paths = new TreeSet<>(links);
    paths.addAll(List.of(OsText.of(config.file().folder()), OsText.of(suite.root())));
    Stream.concat(
            commands.passed().values().stream(),
            config.suite().stdin().map(commands::expandFixed).stream())
        .flatMap(NamedPaths::mentionedIn)
        .forEach(paths::add);
    readers.values().stream().flatMap(CommandFiles::mentioned).forEach(paths::add);
    return paths;
  }

  /**
   * The programs whose paths say something of this machine, as /bin/sh does not, each with what
   * stands for it in a cause.
   */
  public Map<String, String> machinePrograms() {
    Map<String, String> programs = new TreeMap<>();
    readers.forEach(
        (name, files) ->
            files.programs.stream()
                .map(OsText::of)
                .filter(path -> !path.matches("(/usr)?/s?bin/[^/]+"))
                .forEach(
                    path ->
                        programs.put(
                            path,
                            name.equals(Interpreter.REFERENCE) ? "{reference}" : "{subject}")));
    return programs;
  }
}

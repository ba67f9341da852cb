package dev.specsweep.sweep.command.watch;

import dev.specsweep.gates.git.Git;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SourceGlob;
import dev.specsweep.sweep.config.SplitSettings;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.InterpreterFiles;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Watches a project's files from a thread of its own, and collects the changes that matter to it.
 */
final class ProjectWatcher implements AutoCloseable {
  private static final long TICK_NANOS = 10_000_000;

  /** A burst of saves has ended once nothing has changed for so long. */
  private static final long QUIET_NANOS = 60_000_000;

  private static final long LONGEST_BURST_NANOS = 10_000_000_000L;

  /** What editors and {@code sed -i} write beside the file that they save. It starts no round. */
  private static final Pattern LITTER =
      Pattern.compile(
          ".*~|\\..*\\.sw[a-p]x?|\\.#.*|#.*#|4913|sed\\w{6}|.*___jb_\\w+___|\\.goutputstream-.*");

  /** What other tools leave behind. In the tree, it may as well be a file that a spec reads. */
  private static final Pattern LEFTOVER = Pattern.compile(".*\\.(tmp(\\..*)?|orig|rej)");

  private final FolderWatcher watcher;
  private final Path config;
  private final Optional<Path> gitLock;
  private final Thread thread = new Thread(this::keepLooking, "lookout");
  private final List<Path> ownOutput =
      Stream.of("/proc/self/fd/1", "/proc/self/fd/2").map(Path::of).map(RealPaths::real).toList();
  private final Map<Changes.Kind, Predicate<Path>> tests = new EnumMap<>(Changes.Kind.class);
  private Changes litter = new Changes();
  private Predicate<Path> isSpec = path -> false;
  private Changes pending = new Changes();
  private volatile boolean hasNews;
  private volatile boolean closed;
  private long lastChange;

  ProjectWatcher(Path config, boolean portable) {
    this.watcher = new FolderWatcher(portable);
    this.config = config;
    this.gitLock = Git.lockAround(config);

    tests.put(Changes.Kind.SETTING, this::isConfig);
    watcher.watchWayTo(config);
    watcher.watchWayTo(RealPaths.real(config));
    thread.setDaemon(true);
    thread.start();
  }

  private boolean isConfig(Path path) {
    return path.equals(config)
        || path.equals(RealPaths.real(config))
        || path.equals(FolderWatcher.ANYTHING);
  }

  /** Watches what a config names. The suite's folders are added as they are listed. */
  synchronized void follow(List<Project> projects) {
    SweepConfig first = projects.get(0).config();
    List<Path> settings = new ArrayList<>(first.suite().overlay().stream().toList());
    if (first.split().orElse(null) instanceof SplitSettings.ByCommand split) {
      settings.addAll(split.inputs());
      split.command().words().stream()
          .filter(word -> word.contains("/") && !Placeholders.variesByRun(word))
          .map(first.file()::resolve)
          .filter(Files::isRegularFile)
          .forEach(settings::add);
    }

    settings.forEach(path -> watcher.watchBelow(path, folder -> true));
    Stream.of(settings, programs(projects), List.of(first.suite().root()))
        .flatMap(List::stream)
        .forEach(watcher::watchWayTo);
    Function<Path, Optional<String>> names = Listing.namesIn(first);
    isSpec = path -> names.apply(path).filter(first.suite()::selects).isPresent();
    // Where the suite is the whole project, logs lie in it too.
    boolean wholeProject = first.file().folder().startsWith(first.suite().root());
    tests.put(
        Changes.Kind.SUITE,
        path ->
            names.apply(path).filter(name -> !wholeProject || !name.endsWith(".log")).isPresent());
    tests.put(
        Changes.Kind.SETTING,
        path -> isConfig(path) || settings.stream().anyMatch(path::startsWith));

    List<Path> programs = programs(projects);
    tests.put(Changes.Kind.PROGRAM, path -> leadsTo(path, programs));
  }

  /** Also after their folders have come or gone. */
  synchronized void followRecords(List<Project> projects) {
    List<Path> records = projects.stream().map(project -> project.record().verdicts()).toList();
    Path root = projects.get(0).config().file().recordRoot().path();
    records.forEach(watcher::watchWayTo);
    tests.put(
        Changes.Kind.RECORD,
        path ->
            leadsTo(path, records) || leadsTo(path, List.of(root.resolve(RecordFolder.VERDICTS))));
  }

  private static List<Path> programs(List<Project> projects) {
    return projects.stream()
        .flatMap(
            project ->
                project.format().interpreters().stream()
                    .flatMap(side -> side.steps().stream())
                    .map(step -> step.command().program())
                    .filter(word -> word.contains("/") && !Placeholders.variesByRun(word))
                    .map(project.config().file()::resolve))
        .toList();
  }

  /** Whether a path is one of some files, or the folder of one. */
  private static boolean leadsTo(Path path, List<Path> files) {
    return files.stream()
        .anyMatch(
            file ->
                path.equals(file)
                    || (path.equals(file.getParent())
                        && Files.notExists(path.resolve(ConfigFile.NAME))));
  }

  /** Before each build, since a folder or a link among the sources may have come or gone. */
  synchronized void followSources(List<Project> projects) {
    List<SubjectSources> all =
        projects.stream().map(project -> new SubjectSources(project.config())).toList();
    List<Path> bases =
        projects.stream()
            .flatMap(project -> project.config().subject().sources().stream())
            .map(SourceGlob::base)
            .distinct()
            .toList();
    Set<Path> linkedTo =
        all.stream()
            .flatMap(sources -> sources.list(watcher::watch).stream())
            .filter(Files::isSymbolicLink)
            .map(RealPaths::real)
            .collect(Collectors.toSet());
    Stream.concat(bases.stream(), linkedTo.stream()).forEach(watcher::watchWayTo);
    SweepConfig first = projects.get(0).config();
    Predicate<Path> mayHoldSome =
        path ->
            bases.stream()
                    .anyMatch(
                        base ->
                            path.startsWith(base)
                                && (!path.startsWith(first.suite().root())
                                    || base.startsWith(first.suite().root())))
                && !path.equals(first.file().folder())
                && watcher.isFolder(path)
                && all.get(0).searches(path);
    tests.put(
        Changes.Kind.SOURCE,
        path ->
            linkedTo.contains(path)
                || all.stream().anyMatch(sources -> sources.includes(path))
                || mayHoldSome.test(path));
  }

  /** Also watches all else that the interpreters turn out to consist of. */
  synchronized void follow(List<Project> projects, List<Testbed> testbeds) {
    List<Path> files =
        Stream.concat(
                programs(projects).stream(),
                testbeds.stream().flatMap(testbed -> testbed.interpreters().files().stream()))
            .flatMap(file -> Stream.of(file, RealPaths.real(file)))
            .distinct()
            .toList();
    List<Path> folders =
        testbeds.stream()
            .flatMap(testbed -> testbed.interpreters().folders().stream())
            .distinct()
            .toList();
    Predicate<Path> isTools =
        path -> String.valueOf(path.getFileName()).matches("\\.git|\\.specsweep|__pycache__");
    Stream.concat(files.stream(), folders.stream()).forEach(watcher::watchWayTo);
    folders.forEach(folder -> watcher.watchBelow(folder, isTools.negate()));
    InterpreterFiles known = testbeds.get(0).interpreters();
    tests.put(
        Changes.Kind.PROGRAM,
        path ->
            leadsTo(path, files)
                || (folders.stream().anyMatch(path::startsWith)
                    && !isTools.test(path)
                    && !known.mayBeALog(path)));
  }

  void watch(Path folder) {
    watcher.watch(folder);
  }

  private void keepLooking() {
    while (!closed) {
      look();
      LockSupport.parkNanos(TICK_NANOS);
    }
  }

  private synchronized void look() {
    for (Path path : closed ? Set.<Path>of() : watcher.changes()) {
      if (!ownOutput.contains(path)) {
        sort(path);
      }
    }
  }

  private void sort(Path path) {
    String name = String.valueOf(path.getFileName());
    boolean isLitter = LITTER.matcher(name).matches() && !isSpec.test(path);
    boolean isLeftover = LEFTOVER.matcher(name).matches();
    for (Map.Entry<Changes.Kind, Predicate<Path>> test : tests.entrySet()) {
      if (!test.getValue().test(path)) {
        continue;
      }
      Changes.Kind kind = test.getKey();
      boolean inTree = kind == Changes.Kind.SUITE || kind == Changes.Kind.SETTING;
      if (!isLitter && (inTree || !isLeftover)) {
        note(kind, path);
      } else if (inTree) {
        litter.add(kind, path);
      }
    }
  }

  /** What changed of the litter that a spec can read, which the next round must take in. */
  synchronized Changes takeLitter() {
    Changes taken = litter;
    litter = new Changes();
    return taken;
  }

  synchronized void note(Changes.Kind kind, Path path) {
    pending.add(kind, path);
    lastChange = System.nanoTime();
    hasNews = true;
  }

  boolean hasNews() {
    return hasNews;
  }

  /**
   * Waits for a change, and for the burst that it is part of to end. Git holds its lock during a
   * checkout.
   */
  Changes await(BooleanSupplier stop) {
    while (!hasNews && !stop.getAsBoolean()) {
      LockSupport.parkNanos(TICK_NANOS);
    }
    long began = System.nanoTime();
    while (!stop.getAsBoolean()
        && System.nanoTime() - began < LONGEST_BURST_NANOS
        && (!isQuiet() || gitLock.filter(Files::exists).isPresent())) {
      LockSupport.parkNanos(TICK_NANOS);
    }
    return take();
  }

  private synchronized boolean isQuiet() {
    return System.nanoTime() - lastChange >= QUIET_NANOS;
  }

  /** All that has changed up to this moment. */
  synchronized Changes take() {
    watcher.pollNow();
    look();
    Changes taken = pending;
    pending = new Changes();
    hasNews = false;
    return taken;
  }

  @Override
  public synchronized void close() {
    closed = true;
    watcher.close();
  }
}

package dev.specsweep.sweep.command.watch;

import dev.specsweep.programs.Git;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SourceGlob;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.os.OwnProcess;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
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
final class ProjectWatcher implements ReadListener, AutoCloseable {
  private static final long TICK_NANOS = 10_000_000;

  /** A burst of saves has ended once nothing has changed for so long. */
  private static final long QUIET_NANOS = 60_000_000;

  private static final long LONGEST_BURST_NANOS = 10_000_000_000L;

  /** What editors, {@code sed -i} and the Finder write beside the files. It starts no round. */
  private static final Pattern LITTER =
      Pattern.compile(
          ".*~|\\..*\\.sw[a-p]x?|\\.#.*|#.*#|4913|sed\\w{6}|.*___jb_\\w+___|\\.goutputstream-.*|\\.DS_Store");

  /** What other tools leave behind. In the tree, it may as well be a file that a spec reads. */
  private static final Pattern LEFTOVER = Pattern.compile(".*\\.(tmp(\\..*)?|orig|rej)");

  private final FolderWatcher watcher;
  private final Path config;
  private final Optional<Path> gitLock;
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

  private final Map<FileEvents.Kind, Predicate<Path>> tests = new EnumMap<>(FileEvents.Kind.class);
  private final Map<Path, Predicate<Path>> inputs = new HashMap<>();
  private FileEvents litter = new FileEvents();
  private Predicate<Path> isSpec = path -> false;
  private FileEvents pending = new FileEvents();
  private volatile boolean hasNews;

  private long lastChange;

  ProjectWatcher(Path config, boolean portable) {
    this.watcher = new FolderWatcher(portable);
    this.config = config;
    this.gitLock = Git.lockAround(config);

    tests.put(FileEvents.Kind.CONFIG, this::isConfig);
    tests.put(FileEvents.Kind.INPUT, this::isInput);
    watcher.watchWayTo(config);
    watcher.watchWayTo(RealPaths.real(config));
    Future<?> unused =
        thread.scheduleWithFixedDelay(this::look, 0, TICK_NANOS, TimeUnit.NANOSECONDS);
  }

  private boolean isConfig(Path path) {
    return path.equals(config)
        || path.equals(RealPaths.real(config))
        || path.equals(FolderWatcher.ANYTHING);
  }

  /**
   * Watches the suite of a config that has just been read, and its programs, which may not be there
   * yet.
   */
  synchronized void follow(List<Project> projects) {
    SweepConfig first = projects.get(0).config();
    inputs.clear();
    programs(projects).forEach(program -> readsInput(program, program::equals));
    watcher.watchWayTo(first.suite().root());
    Function<Path, Optional<String>> names = Listing.namesIn(first);
    isSpec = path -> names.apply(path).filter(first.suite()::selects).isPresent();
    // Where the suite is the whole project, logs lie in it too.
    boolean wholeProject = first.file().folder().startsWith(first.suite().root());
    tests.put(
        FileEvents.Kind.SUITE,
        path ->
            names.apply(path).filter(name -> !wholeProject || !name.endsWith(".log")).isPresent());
  }

  @Override
  public void entersSuiteFolder(Path folder) {
    watcher.watch(folder);
  }

  @Override
  public synchronized void readsInput(Path root, Predicate<Path> counts) {
    Path real = RealPaths.real(root);
    inputs.put(real, path -> counts.test(root.resolve(real.relativize(path))));
    inputs.put(root, counts);
    Stream.of(root, real).forEach(watcher::watchWayTo);
    watcher.watchBelow(root, counts);
  }

  private boolean isInput(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
            .anyMatch(root -> inputs.containsKey(root) && inputs.get(root).test(path))
        || leadsTo(path, inputs.keySet());
  }

  /** Also after their folders have come or gone. */
  synchronized void followRecords(List<Project> projects) {
    List<Path> records =
        projects.stream()
            .map(Project::record)
            .flatMap(
                record -> Stream.of(record.verdicts(), record.path().resolve(record.ownFile())))
            .distinct()
            .toList();
    Path root = projects.get(0).config().file().recordRoot().path();
    records.forEach(watcher::watchWayTo);
    tests.put(
        FileEvents.Kind.RECORD,
        path ->
            leadsTo(path, records) || leadsTo(path, List.of(root.resolve(RecordFolder.VERDICTS))));
  }

  private static List<Path> programs(List<Project> projects) {
    return projects.stream()
        .flatMap(
            project ->
                project.interpreters().stream()
                    .flatMap(side -> side.steps().stream())
                    .map(step -> step.command().program())
                    .filter(word -> word.contains("/") && !Placeholders.variesByRun(word))
                    .map(project.config().file()::resolve))
        .toList();
  }

  /** Whether a path is one of some files, or the folder of one. */
  private static boolean leadsTo(Path path, Collection<Path> files) {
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
                && all.stream().anyMatch(sources -> sources.searches(path));
    tests.put(
        FileEvents.Kind.SOURCE,
        path ->
            linkedTo.contains(path)
                || all.stream().anyMatch(sources -> sources.includes(path))
                || mayHoldSome.test(path));
  }

  private synchronized void look() {
    for (Path path : thread.isShutdown() ? Set.<Path>of() : watcher.changes()) {
      if (!OwnProcess.printsTo(path)) {
        sort(path);
      }
    }
  }

  private void sort(Path path) {
    String name = String.valueOf(path.getFileName());
    boolean isLitter = LITTER.matcher(name).matches() && !isSpec.test(path);
    boolean isLeftover = LEFTOVER.matcher(name).matches();
    for (Map.Entry<FileEvents.Kind, Predicate<Path>> test : tests.entrySet()) {
      if (!test.getValue().test(path)) {
        continue;
      }
      FileEvents.Kind kind = test.getKey();
      if (!isLitter && !(isLeftover && kind == FileEvents.Kind.SOURCE)) {
        note(kind, path);
      } else if (kind == FileEvents.Kind.SUITE) {
        litter.add(kind, path);
      }
    }
  }

  /** What changed of the litter that a spec can read, which the next round must take in. */
  synchronized FileEvents takeLitter() {
    FileEvents taken = litter;
    litter = new FileEvents();
    return taken;
  }

  synchronized void note(FileEvents.Kind kind, Path path) {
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
  FileEvents await(BooleanSupplier stop) {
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
  synchronized FileEvents take() {
    watcher.pollNow();
    look();
    FileEvents taken = pending;
    pending = new FileEvents();
    hasNews = false;
    return taken;
  }

  @Override
  public synchronized void close() {
    thread.shutdown();
    watcher.close();
  }
}

package dev.specsweep.limits;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.limits.os.UserIds;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The temporary folder of one process: the helper, the fixture tree and the scratch folders. Its
 * path always has the same length. A lock marks it as live, so that a later one can clear away the
 * folders of processes that were killed.
 */
public final class WorkFolder implements AutoCloseable {
  /** Set to 1, this variable has runs followed by process group on Linux too. */
  public static final String PORTABLE = "SPECSWEEP_PORTABLE";

  /** Set to 1, this variable builds private views as on Linux 5.11. */
  public static final String OLD_KERNEL = "SPECSWEEP_OLD_KERNEL";

  private static final String PREFIX = "specsweep-";

  /** The name ends as a private view's does, so that a short piece of the two is the same. */
  public static final String SUFFIX = "-views";

  private static final long LEAST_FREE_BYTES = 256 << 10;
  private static final int LENGTH = PrivateView.ROOT.length();
  private static final int LEAST_RANDOM = 3;

  /** This much of the prefix leaves room below macOS's {@code /private/tmp}. */
  private static final String SHORTEST_PREFIX = "specsw";

  private static final int SHORTEST_NAME =
      SHORTEST_PREFIX.length() + LEAST_RANDOM + SUFFIX.length();

  /** Closing any channel to a file drops this process's lock on it, so these are never probed. */
  private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lock;
  private final boolean byGroup;
  private volatile @Nullable Boolean adopts;
  private final Map<String, String> environment;
  private final HelperProgram helper;
  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private @Nullable WorkFolder layers;
  private @Nullable Confinement confinement;
  private volatile int mode = 0700;
  private final AtomicInteger slots = new AtomicInteger();
  private final Deque<Runnable> beforeClosing = new ConcurrentLinkedDeque<>();

  private WorkFolder(Path path, FileChannel lock, Map<String, String> environment) {
    this.path = path;
    this.lock = lock;
    this.environment = environment;
    this.byGroup = "1".equals(environment.get(PORTABLE)) || !ProcFiles.showsChildren();
    this.helper = new HelperProgram(path.resolve("helper"), environment);
    names.addAll(List.of("helper", "suite", "specsweep.lock"));
  }

  /** Opens a work folder for this process's own environment. */
  public static WorkFolder open() {
    return open(System.getenv());
  }

  /** Opens a work folder in the first temporary folder that lets programs run from it. */
  public static WorkFolder open(Map<String, String> environment) {
    List<String> problems = new ArrayList<>();
    for (Path parent : parents(environment)) {
      try {
        clearAbandoned(parent);
        WorkFolder work = create(parent, environment);
        try {
          work.helper.install();
          return work;
        } catch (IOException | RuntimeException e) {
          work.close();
          throw e;
        }
      } catch (IOException e) {
        problems.add(OsText.of(parent) + ": " + e.getMessage());
      }
    }
    throw new Fault(
        "no temporary folder will do ("
            + String.join("; ", problems)
            + "); set TMPDIR to a writable one that is not mounted noexec");
  }

  /** A long TMPDIR comes last: the length of a run's paths can change what a spec does. */
  private static Set<Path> parents(Map<String, String> environment) {
    List<Path> parents = new ArrayList<>();
    for (String name :
        List.of(environment.getOrDefault("TMPDIR", ""), "/tmp", "/var/tmp", "/dev/shm")) {
      try {
        if (name.startsWith("/") && OsText.isAscii(name)) {
          parents.add(Path.of(name).toRealPath());
        }
      } catch (IOException | InvalidPathException e) {
        // This host lacks it.
      }
    }
    parents.sort(Comparator.comparing(parent -> room(parent) < SHORTEST_NAME));
    return new LinkedHashSet<>(parents);
  }

  /** The length of a name that gives a path the right length. */
  private static int room(Path parent) {
    return LENGTH - parent.resolve("x").toString().length() + 1;
  }

  private static int nameLength(Path parent) {
    return Math.max(SHORTEST_NAME, room(parent));
  }

  private static WorkFolder create(Path parent, Map<String, String> environment)
      throws IOException {
    while (true) {
      int length = nameLength(parent) - SUFFIX.length();
      StringBuilder name =
          new StringBuilder(PREFIX.substring(0, Math.min(PREFIX.length(), length - LEAST_RANDOM)));
      while (name.length() < length) {
        name.append(Character.forDigit(ThreadLocalRandom.current().nextInt(36), 36));
      }
      Path path = parent.resolve(name + SUFFIX);
      OWN.add(path);
      try {
        Files.createDirectory(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        FileChannel lock =
            FileChannel.open(lockFile(path), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() != null && Files.exists(lockFile(path))) {
          return new WorkFolder(path, lock, environment);
        }
        lock.close();
      } catch (FileAlreadyExistsException | NoSuchFileException e) {
        // Another process took the name, or cleared the folder before it was locked.
        if (!Files.isDirectory(parent)) {
          throw e;
        }
      }
    }
  }

  private static Path lockFile(Path folder) {
    return folder.resolve("specsweep.lock");
  }

  /** One thread at a time, since a process cannot probe a file's lock twice at once. */
  private static synchronized void clearAbandoned(Path parent) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
      for (Path folder : entries) {
        String name = String.valueOf(folder.getFileName());
        if (name.startsWith(SHORTEST_PREFIX)
            && name.length() == nameLength(parent)
            && name.matches("[0-9a-z-]+")
            && !OWN.contains(folder)) {
          clearIfAbandoned(folder);
        }
      }
    }
  }

  private static void clearIfAbandoned(Path folder) {
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder).getName().equals(System.getProperty("user.name"))) {
        return;
      }
      if (!Files.exists(lockFile(folder))) {
        Files.delete(folder); // Only an empty one goes.
        return;
      }
      try (FileChannel lock = FileChannel.open(lockFile(folder), StandardOpenOption.WRITE)) {
        if (lock.tryLock() != null) {
          delete(folder);
        }
      }
    } catch (IOException | Fault e) {
      // It is another process's to clear, or not a work folder at all.
    }
  }

  /** The lock file goes last, so that a folder that is half cleared is still known as one. */
  private static void delete(Path folder) throws IOException {
    for (Path entry : Folders.list(folder)) {
      if (!entry.equals(lockFile(folder))) {
        Folders.delete(entry);
      }
    }
    Folders.delete(folder);
  }

  public Path path() {
    return path;
  }

  /** Where the tree that private views show belongs. */
  public Path tree() {
    return path.resolve("suite");
  }

  /** Whether runs are followed by process group, without Linux's own means. */
  public boolean portable() {
    return byGroup || refusesSubreaper();
  }

  /** Whether this is a Linux on which the helper cannot become a subreaper, as under qemu-user. */
  public boolean refusesSubreaper() {
    if (!byGroup && adopts == null) {
      try {
        Helper trial = helper.start(List.of("tree", ""), Helper.newInbox());
        trial.hangUp();
        trial.reap();
        adopts = true;
      } catch (Helper.Refusal refusal) {
        // The first run reports any other refusal.
        adopts = !refusal.reason().startsWith("become a subreaper");
      }
    }
    return Boolean.FALSE.equals(adopts);
  }

  public synchronized Confinement confinement() {
    if (confinement == null) {
      confinement = Confinement.probe(this);
    }
    return confinement;
  }

  HelperProgram helper() {
    return helper;
  }

  /** The path of something of the harness's own in this folder. */
  public Path place(String name) {
    names.add(name);
    return path.resolve(name);
  }

  /**
   * Whether an entry of this folder is the harness's. Any other is what a run wrote beside its
   * tree.
   */
  public boolean owns(String name) {
    return names.contains(name);
  }

  /** Gives the folder its own mode again, and says whether it had another. */
  public synchronized boolean restoreMode() {
    try {
      boolean changed = FileStamp.of(path).permissions() != mode;
      if (changed) {
        Files.setAttribute(path, "unix:mode", mode);
      }
      return changed;
    } catch (IOException e) {
      throw Fault.io("set the mode of", path, e);
    }
  }

  /** Opens one more folder, which closes with this one. */
  public WorkFolder another() {
    return another(environment);
  }

  private WorkFolder another(Map<String, String> variables) {
    WorkFolder other = open(variables);
    beforeClosing.addLast(other::close);
    return other;
  }

  boolean oldKernel() {
    return "1".equals(environment.get(OLD_KERNEL));
  }

  /** The folder for what views write to the tree, if that cannot be kept in memory. */
  synchronized Optional<WorkFolder> layersOnDisk() {
    if (oldKernel()) {
      moveLayersToDisk();
    }
    return Optional.ofNullable(layers);
  }

  /**
   * Before Linux 6.6, tmpfs cannot hold an overlay's upper layer. False if they are on disk
   * already.
   */
  synchronized boolean moveLayersToDisk() {
    if (layers != null) {
      return false;
    }
    try {
      layers =
          Files.getFileStore(path).type().matches("tmpfs|overlay")
              ? another(Map.of("TMPDIR", "/var/tmp"))
              : this;
    } catch (IOException e) {
      layers = this;
    }
    return true;
  }

  /** Refuses a disk that is full. */
  void requireRoom() {
    File disk = path.toFile();
    if (disk.getUsableSpace() < LEAST_FREE_BYTES && disk.getTotalSpace() > 0) {
      throw new Fault(
          "the disk that holds "
              + OsText.of(path)
              + " is full, so a run's writes may have failed; free some space, lower the scratch"
              + " bound, or point TMPDIR at another disk");
    }
  }

  /** A new name for one runner's scratch folders, of a fixed length. */
  Path newSlot() {
    String digits = Integer.toString(slots.incrementAndGet(), 36);
    String name = "0".repeat(Math.max(0, 3 - digits.length())) + digits;
    names.add(new RunFolders(name).staged());
    return place(name);
  }

  /** A user's runs may add files here, as private runs may beside their tree, and replace none. */
  synchronized void letIn(UserIds user) {
    try {
      Files.setAttribute(path, "unix:gid", user.gid());
      mode = 01775;
      restoreMode();
    } catch (IOException e) {
      throw Fault.io("open to other users", path, e);
    }
  }

  /** Has a step taken before the folder is deleted, such as moving something out of it. */
  public void beforeClosing(Runnable step) {
    beforeClosing.push(step);
  }

  @Override
  public void close() {
    try (lock) {
      beforeClosing.forEach(Runnable::run);
      delete(path);
    } catch (IOException | Fault e) {
      // The next work folder to be opened clears what is left.
    }
    OWN.remove(path);
  }
}

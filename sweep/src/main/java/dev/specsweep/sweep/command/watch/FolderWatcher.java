package dev.specsweep.sweep.command.watch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.os.FolderEntry;
import dev.specsweep.sweep.os.Inotify;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells which entries of some folders changed. It watches folders and not files, since many editors
 * save by renaming. Where inotify is missing or used up, it compares stamps.
 */
final class FolderWatcher implements AutoCloseable {
  /** Stands for changes that were lost, which may be any. */
  static final Path ANYTHING = Path.of("/");

  private static final long POLL_NANOS = 400_000_000;

  private final Optional<Inotify> notices;
  private final Set<Path> watched = new HashSet<>();

  /** The names under which each real folder is watched. The kernel has one watch for them all. */
  private final Map<Path, Set<Path>> names = new HashMap<>();

  private final Map<Path, Map<Path, FileStamp>> polled = new HashMap<>();
  private long nextPoll = System.nanoTime();

  FolderWatcher(boolean portable) {
    this.notices = portable ? Optional.empty() : Inotify.open();
  }

  synchronized void watch(Path folder) {
    if (Files.isDirectory(folder)) {
      Path real = RealPaths.real(folder);
      watched.add(folder);
      names.computeIfAbsent(real, absent -> new LinkedHashSet<>()).add(folder);
      if (!polled.containsKey(real)
          && (notices.isEmpty() || !notices.get().watch(real, OsText.of(real)))) {
        polled.put(real, stamps(real));
      }
    }
  }

  /** Watches a folder and those below it that pass a test. */
  void watchBelow(Path top, Predicate<Path> wanted) {
    watch(top);
    try {
      Folders.list(top).stream()
          .filter(entry -> Files.isDirectory(entry, NOFOLLOW_LINKS) && wanted.test(entry))
          .forEach(folder -> watchBelow(folder, wanted));
    } catch (IOException e) {
      // It went, or is a file, and its folder's watch tells of it.
    }
  }

  /** Watches the folders on the way to a path, any of which may be replaced or not be there yet. */
  void watchWayTo(Path path) {
    int existing = 0;
    for (Path folder = path.getParent();
        folder != null && existing < 2;
        folder = folder.getParent()) {
      watch(folder);
      existing += Files.isDirectory(folder) ? 1 : 0;
    }
  }

  /** Whether a path is a folder, or was one while it was watched. */
  synchronized boolean isFolder(Path path) {
    return watched.contains(path) || Files.isDirectory(path);
  }

  /** Makes the next call of {@link #changes} complete, also for the folders that are polled. */
  synchronized void pollNow() {
    nextPoll = System.nanoTime();
  }

  /** What changed since the last call. */
  synchronized Set<Path> changes() {
    Set<Path> changed = new LinkedHashSet<>();
    BiConsumer<Path, Path> add =
        (folder, path) ->
            names
                .getOrDefault(folder, Set.of())
                .forEach(name -> changed.add(name.resolve(folder.relativize(path))));
    if (notices.isPresent()
        && !notices
            .get()
            .drain(
                (folder, name, change) ->
                    add.accept(OsText.path(folder), OsText.resolve(OsText.path(folder), name)))) {
      changed.add(ANYTHING);
    }
    long now = System.nanoTime();
    if (now - nextPoll >= 0) {
      polled.replaceAll(
          (folder, before) -> {
            Map<Path, FileStamp> after = stamps(folder);
            Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(path -> !Objects.equals(before.get(path), after.get(path)))
                .forEach(path -> add.accept(folder, path));
            return after;
          });
      // Polling a large suite takes at most a tenth of a core.
      nextPoll = System.nanoTime() + Math.max(POLL_NANOS, 10 * (System.nanoTime() - now));
    }
    return changed;
  }

  /** A folder's own times change with its entries, and are left out. */
  private static Map<Path, FileStamp> stamps(Path folder) {
    Map<Path, FileStamp> stamps = new HashMap<>();
    try {
      for (FolderEntry entry : FolderEntry.in(folder, name -> true)) {
        FileStamp stamp = entry.stamp();
        stamps.put(
            OsText.resolve(folder, entry.name()),
            stamp.isFolder() ? new FileStamp(stamp.mode(), 0, stamp.inode(), 0, 0) : stamp);
      }
    } catch (IOException e) {
      // The folder has gone, so all that it held counts as changed.
    }
    return stamps;
  }

  @Override
  public synchronized void close() {
    notices.ifPresent(Inotify::close);
  }
}

package dev.specsweep.sweep.testbed.inputs;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.testbed.tree.LinkCopies;
import dev.specsweep.sweep.testbed.tree.TreeIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some files as they were at one moment. Their contents are read when they are first asked for. */
final class Snapshot {
  static final int MOST_FILES = 100_000;

  /**
   * Checksums by stamps that any edit would change. They spare each round of {@code watch} most
   * reading.
   */
  private static final Cache<Map.Entry<Path, FileStamp>, Long> SETTLED =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST_FILES).build();

  final Path root;
  final SortedMap<Path, FileStamp> files;

  /** False if there were too many files to take. */
  final boolean whole;

  private final boolean isWalk;

  /** Takes the same files, and any new ones, as they are now. */
  final Supplier<Snapshot> again;

  private final Predicate<FileStamp> isSettled = TreeIndex.settledAt(Instant.now());
  private @Nullable List<Long> checksums;

  private Snapshot(
      Path root,
      SortedMap<Path, FileStamp> files,
      boolean whole,
      boolean isWalk,
      Supplier<Snapshot> again) {
    this.isWalk = isWalk;
    this.again = again;
    this.root = root;
    this.files = files;
    this.whole = whole;
  }

  /** One file; none if it is missing. */
  static Snapshot of(Path file) {
    return of(file, () -> List.of(file));
  }

  /** Some files, with their names counted from a folder. */
  static Snapshot of(Path root, Supplier<Collection<Path>> some) {
    SortedMap<Path, FileStamp> files = new TreeMap<>();
    some.get()
        .forEach(
            file ->
                stampOf(file).filter(FileStamp::isFile).ifPresent(stamp -> files.put(file, stamp)));
    return new Snapshot(root, files, true, false, () -> of(root, some));
  }

  /** The wanted files at or below a path, through any links. */
  static Snapshot below(Path root, Predicate<Path> wanted) {
    SortedMap<Path, FileStamp> files = new TreeMap<>();
    Set<Path> seen = new HashSet<>();
    Deque<Path> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty() && files.size() + seen.size() < MOST_FILES) {
      Path path = pending.pop();
      try {
        FileStamp stamp = FileStamp.ofTarget(path);
        if (stamp.isFile() && wanted.test(path)) {
          files.put(path, stamp);
        } else if (stamp.isFolder() && wanted.test(path) && seen.add(path.toRealPath())) {
          Folders.list(path).forEach(pending::push);
        }
      } catch (IOException e) {
        // What cannot be read here, a run cannot read either.
      }
    }
    return new Snapshot(root, files, pending.isEmpty(), true, () -> below(root, wanted));
  }

  static Optional<FileStamp> stampOf(Path file) {
    try {
      return Optional.of(FileStamp.ofTarget(file));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Snapshot only(Predicate<Path> wanted) {
    SortedMap<Path, FileStamp> some = new TreeMap<>(files);
    some.keySet().removeIf(wanted.negate());
    return new Snapshot(root, some, whole, isWalk, () -> again.get().only(wanted));
  }

  boolean isOneFile() {
    return files.containsKey(root);
  }

  /**
   * Whether it is small enough to be read for each sweep. Files that were named one by one always
   * are.
   */
  boolean isSmall() {
    return !isWalk
        || isOneFile()
        || (files.size() <= LinkCopies.MOST_ENTRIES
            && files.values().stream().mapToLong(FileStamp::size).sum()
                <= LinkCopies.LARGEST.bytes());
  }

  /** Whether one of its files has been edited, replaced or deleted since. */
  boolean hasChanged(Path file) {
    return !stampOf(file).equals(Optional.ofNullable(files.get(file)));
  }

  /**
   * The checksum of each file, in their order. One that changed before it was read has none that
   * could recur.
   */
  List<Long> checksums() {
    if (checksums == null) {
      checksums = files.entrySet().stream().map(this::checksum).toList();
    }
    return checksums;
  }

  /** A file that has other content now, or has come or gone. */
  Optional<Path> firstEdit() {
    Snapshot now = again.get();
    boolean alike =
        files.equals(now.files)
            || (files.keySet().equals(now.files.keySet()) && checksums().equals(now.checksums()));
    return Stream.concat(files.keySet().stream(), now.files.keySet().stream())
        .filter(file -> !alike && hasChanged(file))
        .findFirst();
  }

  private long checksum(Map.Entry<Path, FileStamp> file) {
    return isSettled.test(file.getValue())
        ? SETTLED.get(Map.entry(file.getKey(), file.getValue()), absent -> read(file.getKey()))
        : read(file.getKey());
  }

  private long read(Path file) {
    try {
      // Files that the kernel makes up have no size, and some have no end.
      long checksum =
          requireNonNull(files.get(file)).size() > 0 && Files.isReadable(file)
              ? Checksum.of(file)
              : 0;
      return hasChanged(file) ? System.nanoTime() : checksum;
    } catch (IOException e) {
      return System.nanoTime();
    }
  }

  /**
   * Adds the contents, and below the root the names and which are programs. They are the same on
   * any machine.
   */
  void addContents(Digest digest) {
    Iterator<Long> checksum = checksums().iterator();
    for (Path file : files.keySet()) {
      if (!file.equals(root)) {
        boolean runs = (requireNonNull(files.get(file)).mode() & 0100) != 0;
        digest.add(OsText.of(root.relativize(file)) + (runs ? "\0x" : ""));
      }
      digest.add(Long.toHexString(checksum.next()));
    }
  }

  /** Adds the stamps, which need no reading. They also change when a file is saved as it was. */
  void addStamps(Digest digest) {
    files.forEach((file, stamp) -> digest.add(OsText.of(file) + stamp));
  }
}

package dev.specsweep.sweep.spec;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.FolderEntry;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads all that lies below a folder: level by level, and the folders of a wide level side by side.
 */
final class FolderWalk {
  /** Fewer folders are read sooner than more threads start. */
  private static final int WIDE = 8;

  private final Path root;
  private final Predicate<String> wanted;
  private final boolean withSpecial;
  private final Consumer<Path> entering;

  /**
   * Each folder's entries by its prefix. A subfolder stands there again, with a slash, where its
   * own entries sort.
   */
  private final Map<String, List<FolderEntry>> folders = new ConcurrentHashMap<>();

  private final Map<String, FileStamp> entries;
  private final List<String> links = new ArrayList<>();
  private final Set<String> leftOut = new ConcurrentSkipListSet<>();
  private boolean plain = true;

  /**
   * Walks a folder.
   *
   * @param wanted is asked of each relative path, from any thread
   * @param withSpecial whether sockets, pipes and devices are wanted too
   * @param entering is told of each folder just before it is read, from any thread
   */
  FolderWalk(Path root, Predicate<String> wanted, boolean withSpecial, Consumer<Path> entering) {
    this.withSpecial = withSpecial;
    this.root = root;
    this.wanted = wanted;
    this.entering = entering;
    for (List<String> level = List.of(""); !level.isEmpty(); ) {
      level =
          (level.size() < WIDE ? level.stream() : level.parallelStream())
              .flatMap(prefix -> read(prefix).stream())
              .toList();
    }
    entries = new LinkedHashMap<>(folders.values().stream().mapToInt(List::size).sum() * 4 / 3 + 1);
    collect("");
  }

  /** Gives the prefixes of the subfolders. */
  private List<String> read(String prefix) {
    Path folder = OsText.resolve(root, prefix);
    entering.accept(folder);
    List<FolderEntry> found;
    try {
      found = FolderEntry.in(folder, name -> isWanted(prefix + name));
    } catch (IOException e) {
      if (prefix.isEmpty() || !(e instanceof NoSuchFileException)) {
        throw Fault.io("read", folder, e);
      }
      found = List.of(); // It has gone since its parent was read.
    }
    List<FolderEntry> sorted = new ArrayList<>(found);
    List<String> below = new ArrayList<>();
    for (FolderEntry entry : found) {
      if (entry.stamp().isFolder()) {
        sorted.add(new FolderEntry(entry.name() + "/", entry.stamp(), true));
        below.add(prefix + entry.name() + "/");
      }
    }
    sorted.sort((a, b) -> OsText.BYTE_ORDER.compare(a.name(), b.name()));
    folders.put(prefix, sorted);
    return below;
  }

  private boolean isWanted(String name) {
    boolean listed = wanted.test(name);
    if (!listed) {
      leftOut.add(name);
    }
    return listed;
  }

  private void collect(String prefix) {
    for (FolderEntry entry : requireNonNull(folders.remove(prefix))) {
      plain &= entry.isPlain();
      if (entry.name().endsWith("/")) {
        collect(prefix + entry.name());
      } else {
        add(prefix + entry.name(), entry.stamp());
      }
    }
  }

  private void add(String name, FileStamp stamp) {
    if (stamp.isSpecial() && !withSpecial) {
      leftOut.add(name);
      return;
    }
    entries.put(name, stamp);
    if (stamp.isLink()) {
      links.add(name);
    }
  }

  List<String> links() {
    return links;
  }

  /** By their relative paths, in the order of their bytes. */
  Map<String, FileStamp> entries() {
    return entries;
  }

  /** The paths that were there, and not wanted. */
  Set<String> leftOut() {
    return leftOut;
  }

  /** Whether every entry is {@linkplain FolderEntry#isPlain plain}. */
  boolean isPlain() {
    return plain;
  }
}

package dev.specsweep.sweep.spec;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.os.FolderEntry;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * Reads all that lies below a folder: level by level, and the folders of a wide level side by side.
 */
final class FolderWalk {
  /** Fewer folders are read sooner than more threads start. */
  private static final int WIDE = 8;

  private final Path root;
  private final BiPredicate<String, String> wanted;
  private final boolean withSpecial;
  private final Consumer<Path> entering;

  /**
   * Each folder's entries by its prefix. A subfolder stands there again, as its own prefix, where
   * its entries sort.
   */
  private final Map<String, List<Map.Entry<String, FileStamp>>> folders = new ConcurrentHashMap<>();

  private final List<Map.Entry<String, FileStamp>> entries;
  private final Set<String> links = new ConcurrentSkipListSet<>(OsText.BYTE_ORDER);

  /**
   * Walks a folder.
   *
   * @param wanted is asked of each entry, with its folder's prefix and its name, from any thread
   * @param withSpecial whether sockets, pipes and devices are wanted too
   * @param entering is told of each folder just before it is read, from any thread
   */
  FolderWalk(
      Path root, BiPredicate<String, String> wanted, boolean withSpecial, Consumer<Path> entering) {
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
    entries = new ArrayList<>(folders.values().stream().mapToInt(List::size).sum());
    collect("");
  }

  /** Gives the prefixes of the subfolders. */
  private List<String> read(String prefix) {
    List<Map.Entry<String, FileStamp>> sorted = new ArrayList<>();
    List<String> below = new ArrayList<>();
    for (FolderEntry entry : entriesOf(prefix)) {
      String path = prefix.concat(entry.name());
      FileStamp stamp = entry.stamp();

      if (stamp.isSpecial() && !withSpecial) {

        continue;
      }
      sorted.add(Map.entry(path, stamp));
      if (stamp.isLink()) {
        links.add(path);
      } else if (stamp.isFolder()) {
        below.add(path.concat("/"));
        sorted.add(Map.entry(path.concat("/"), stamp));
      }
    }
    sorted.sort(Map.Entry.comparingByKey(OsText.BYTE_ORDER));
    folders.put(prefix, sorted);
    return below;
  }

  private List<FolderEntry> entriesOf(String prefix) {
    Path folder = OsText.resolve(root, prefix);
    entering.accept(folder);
    try {
      return FolderEntry.in(folder, name -> wanted.test(prefix, name));
    } catch (IOException e) {
      if (prefix.isEmpty() || !(e instanceof NoSuchFileException)) {
        throw Fault.io("read", folder, e);
      }
      return List.of(); // It has gone since its parent was read.
    }
  }

  private void collect(String prefix) {
    for (Map.Entry<String, FileStamp> entry : requireNonNull(folders.remove(prefix))) {
      if (entry.getValue().isFolder() && entry.getKey().endsWith("/")) {
        collect(entry.getKey());
      } else {
        entries.add(entry);
      }
    }
  }

  List<String> links() {
    return List.copyOf(links);
  }

  /** By their relative paths, in the order of their bytes. */
  Map<String, FileStamp> entries() {
    return new SortedStamps(entries);
  }
}

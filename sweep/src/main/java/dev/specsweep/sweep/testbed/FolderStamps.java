package dev.specsweep.sweep.testbed;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.log.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The stamps of the files below a folder that an interpreter reads, through any links.
 *
 * @param whole false if there were too many to take
 */
record FolderStamps(Path folder, SortedMap<Path, FileStamp> files, boolean whole) {
  static final int MOST_FILES = 100_000;

  /** What tools write beside their sources. */
  private static final Set<String> NEVER = Set.of(".git", StateFolder.NAME, "__pycache__");

  static FolderStamps take(Path folder, Predicate<Path> leftOut) {
    SortedMap<Path, FileStamp> files = new TreeMap<>();
    Set<Path> seen = new HashSet<>();
    Deque<Path> pending = new ArrayDeque<>(List.of(folder));
    while (!pending.isEmpty() && files.size() + seen.size() < MOST_FILES) {
      Path path = pending.pop();
      try {
        FileStamp stamp = FileStamp.ofTarget(path);
        if (NEVER.contains(String.valueOf(path.getFileName())) || leftOut.test(path)) {
          continue;
        }
        if (stamp.isFile()) {
          files.put(path, stamp);
        } else if (stamp.isFolder() && seen.add(path.toRealPath())) {
          Folders.list(path).forEach(pending::push);
        }
      } catch (IOException e) {
        // What cannot be read here, a run cannot read either.
      }
    }
    return new FolderStamps(folder, files, pending.isEmpty());
  }

  void addTo(Digest digest) {
    files.forEach((file, stamp) -> digest.add(OsText.of(file) + stamp));
  }

  /** The files that were edited, replaced or deleted since. */
  Stream<Path> changed() {
    return files.entrySet().stream()
        .filter(file -> !isAsItWas(file.getKey(), file.getValue()))
        .map(Map.Entry::getKey);
  }

  private static boolean isAsItWas(Path file, FileStamp stamp) {
    try {
      return FileStamp.ofTarget(file).equals(stamp);
    } catch (IOException e) {
      return false;
    }
  }
}

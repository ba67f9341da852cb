package dev.specsweep.sweep.testbed.tree;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * tmpfs, XFS and Btrfs list a folder by the order in which its entries were made. This puts that
 * order right.
 */
final class FolderOrder {
  private FolderOrder() {}

  /** Told of each entry before it moves, since a folder must be writable for that. */
  interface Opener {
    void open(String name) throws IOException;
  }

  /**
   * Makes a writable folder list as if its entries had been made by name, and gives those that it
   * moved for that.
   */
  static List<String> settle(Path folder, Opener opener) throws IOException {
    List<String> names =
        Folders.list(folder).stream()
            .map(entry -> OsText.of(folder.relativize(entry)))
            .sorted()
            .toList();
    Path aside = Files.createTempDirectory(folder, ".order");
    List<String> moved =
        listing(aside, "a", "b").equals(listing(aside, "b", "a")) ? List.of() : names;
    for (String name : moved) {
      opener.open(name);
      Files.move(
          OsText.resolve(folder, name),
          OsText.resolve(aside, name),
          StandardCopyOption.ATOMIC_MOVE);
    }
    for (String name : moved) {
      Files.move(
          OsText.resolve(aside, name),
          OsText.resolve(folder, name),
          StandardCopyOption.ATOMIC_MOVE);
    }
    Files.delete(aside);
    return moved;
  }

  /** How an empty folder lists after these files were made in it. */
  private static List<Path> listing(Path folder, String... names) throws IOException {
    for (String name : names) {
      Files.createFile(folder.resolve(name));
    }
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> listed = entries.toList();
      listed.forEach(Folders::delete);
      return listed;
    }
  }
}

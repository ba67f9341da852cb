package dev.specsweep.limits.os;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One entry of a folder, link or not.
 *
 * @param name as {@link OsText}
 * @param isPlain whether it is known to be what a copy would be: the caller's own, no mount point,
 *     and without a second name, a set-id bit or a flag
 */
public record FolderEntry(String name, FileStamp stamp, boolean isPlain) {
  /** Reads the entries of a folder that have a wanted name, in no order. */
  public static List<FolderEntry> in(Path folder, Predicate<String> wanted) throws IOException {
    return named(folder, namesIn(folder).stream().filter(wanted).toList());
  }

  /** Reads those of some entries that are there, in their order. */
  public static List<FolderEntry> named(Path folder, List<String> names) throws IOException {
    List<FolderEntry> entries = new ArrayList<>(names.size());
    int descriptor = Statx.openFolder(OsText.of(folder));
    try {
      for (String name : names) {
        Statx quick = descriptor < 0 ? null : Statx.of(descriptor, name, false);
        try {
          entries.add(
              quick != null
                  ? new FolderEntry(name, quick.stamp(), quick.isPlain())
                  : new FolderEntry(name, FileStamp.of(OsText.resolve(folder, name)), false));
        } catch (NoSuchFileException e) {
          // It has gone since the folder was read.
        }
      }
      return entries;
    } finally {
      if (descriptor >= 0) {
        Libc.close(descriptor);
      }
    }
  }

  /**
   * {@code File.list} is the quick way, but it spoils bytes that the locale cannot decode, and
   * gives no reason for a failure.
   */
  private static List<String> namesIn(Path folder) throws IOException {
    String[] quick = OsText.isAscii(OsText.of(folder)) ? folder.toFile().list() : null;
    if (quick != null
        && Stream.of(quick).allMatch(name -> OsText.isAscii(name) && name.indexOf('?') < 0)) {
      return Arrays.asList(quick);
    }
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entry -> names.add(OsText.of(requireNonNull(entry.getFileName()))));
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return names;
  }
}

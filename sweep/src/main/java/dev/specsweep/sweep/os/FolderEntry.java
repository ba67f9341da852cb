package dev.specsweep.sweep.os;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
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
 */
public record FolderEntry(String name, FileStamp stamp) {
  /** Reads the entries of a folder that have a wanted name, in no order. */
  public static List<FolderEntry> in(Path folder, Predicate<String> wanted) throws IOException {
    List<FolderEntry> entries = new ArrayList<>();
    FileStamp.ofEach(
        folder,
        namesIn(folder).stream().filter(wanted).toList(),
        (name, stamp) -> entries.add(new FolderEntry(name, stamp)));
    return entries;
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

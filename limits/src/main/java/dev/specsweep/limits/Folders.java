package dev.specsweep.limits;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Work on folders that a misbehaving run may have left locked, deep or oddly named. */
public final class Folders {
  /** Deeper folders are moved up before they are deleted, since a path's length is limited. */
  private static final int LONGEST_PATH = 700;

  private static final Set<PosixFilePermission> OPEN = PosixFilePermissions.fromString("rwx------");

  private Folders() {}

  /** Makes a folder and its parents, and returns it. */
  public static Path create(Path folder) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return folder;
    } catch (IOException e) {
      throw Fault.io("make the folder", folder, e);
    }
  }

  /** A folder's entries, in the order of their names' bytes. */
  public static List<Path> list(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(entries);
    return entries;
  }

  /**
   * The entry that a path finds only because the file system ignores how a name is spelt, as
   * macOS's usual one does. It reads the folder if the path exists.
   */
  public static Optional<Path> otherSpelling(Path path) {
    try {
      List<Path> entries =
          Files.exists(path, NOFOLLOW_LINKS) ? list(requireNonNull(path.getParent())) : List.of();
      String folded = OsText.folded(OsText.of(path));
      return entries.contains(path)
          ? Optional.empty()
          : entries.stream().filter(it -> OsText.folded(OsText.of(it)).equals(folded)).findFirst();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * The plain files below a folder, by their paths in it; none if they are larger than a limit. No
   * link is followed.
   */
  public static Map<String, byte[]> contents(Path folder, long mostBytes) {
    Map<String, byte[]> contents = new HashMap<>();
    try (Stream<Path> files =
        Files.find(folder, Integer.MAX_VALUE, (file, it) -> it.isRegularFile())) {
      long room = mostBytes;
      for (Path file : files.toList()) {
        room -= Files.size(file);
        if (room < 0) {
          return Map.of();
        }
        contents.put(OsText.of(folder.relativize(file)), Files.readAllBytes(file));
      }
      return contents;
    } catch (IOException | UncheckedIOException e) {
      return Map.of();
    }
  }

  /** The bytes in the readable files at and below a path, which may be changing. */
  public static long size(Path path) {
    try {
      BasicFileAttributes entry = attributes(path);
      long bytes = entry.isRegularFile() ? entry.size() : 0;
      if (entry.isDirectory()) {
        for (Path child : list(path)) {
          bytes += size(child);
        }
      }
      return bytes;
    } catch (IOException e) {
      return 0;
    }
  }

  /**
   * Deletes a path and all below it, following no link, and gives the bytes that its files held.
   */
  public static long delete(Path top) {
    long bytes = 0;
    Deque<Path> stack = new ArrayDeque<>(List.of(top));
    while (!stack.isEmpty()) {
      Path path = stack.element();
      try {
        BasicFileAttributes entry = attributes(path);
        List<Path> children = List.of();
        if (entry.isDirectory()) {
          Files.setPosixFilePermissions(path, OPEN);
          if (path.toString().length() > top.toString().length() + LONGEST_PATH) {
            Path nearer = top.resolve("deep-" + ThreadLocalRandom.current().nextLong());
            stack.pop();
            stack.push(Files.move(path, nearer));
            continue;
          }
          children = list(path);
        }
        if (children.isEmpty()) {
          Files.delete(stack.element());
          stack.pop();
          bytes += entry.isRegularFile() ? entry.size() : 0;
        }
        children.forEach(stack::push);
      } catch (NoSuchFileException e) {
        stack.pop();
      } catch (IOException e) {
        throw Fault.io("delete", path, e);
      }
    }
    return bytes;
  }

  /** Writes a file anew, readable by all whatever the umask. */
  public static void writeForAll(Path file, byte[] content) {
    try {
      Files.deleteIfExists(file); // Truncating makes ext4 write the old content out first.
      Files.write(file, content);
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    } catch (IOException e) {
      throw Fault.io("write", file, e);
    }
  }

  /**
   * Dates a file or folder back, so that any write changes its stamp, also within one tick of the
   * kernel's clock.
   */
  static FileStamp backdate(Path path) throws IOException {
    FileTime past = FileTime.from(Instant.ofEpochSecond(946_684_800));
    Files.getFileAttributeView(path, BasicFileAttributeView.class).setTimes(past, past, null);
    return FileStamp.of(path);
  }

  /**
   * Puts a new file where one may be, with the same mode, even in a read-only folder or a missing
   * one.
   */
  public static void substitute(Path file, byte[] content) {
    Path parent = requireNonNull(file.getParent());
    Path folder =
        Stream.iterate(parent, Path::getParent).filter(Files::exists).findFirst().orElseThrow();
    try {
      Set<PosixFilePermission> folderMode = Files.getPosixFilePermissions(folder);
      Files.setPosixFilePermissions(folder, OPEN);
      for (Path below = folder; !below.equals(parent); ) {
        below = below.resolve(parent.getName(below.getNameCount()));
        Files.setPosixFilePermissions(
            Files.createDirectory(below), PosixFilePermissions.fromString("rwxr-xr-x"));
      }
      Set<PosixFilePermission> mode =
          Files.exists(file)
              ? Files.getPosixFilePermissions(file, NOFOLLOW_LINKS)
              : PosixFilePermissions.fromString("rw-r--r--");
      writeForAll(file, content);
      Files.setPosixFilePermissions(file, mode);
      Files.setPosixFilePermissions(folder, folderMode);
    } catch (IOException e) {
      throw Fault.io("write", file, e);
    }
  }

  /** Makes a file, folder or link another user's. */
  public static void giveTo(Path path, UserIds user) throws IOException {
    Files.setAttribute(path, "unix:uid", user.uid(), NOFOLLOW_LINKS);
    Files.setAttribute(path, "unix:gid", user.gid(), NOFOLLOW_LINKS);
  }

  /** specsweep's folder in the user's cache, by an environment. */
  public static String userCache(Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
    return (cache.isEmpty() ? home + "/.cache" : cache) + "/specsweep";
  }

  /** The attributes of the path itself, link or not. */
  public static BasicFileAttributes attributes(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
  }
}

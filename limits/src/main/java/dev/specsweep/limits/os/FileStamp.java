package dev.specsweep.limits.os;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code stat} says of a file. Any edit changes it, even one that restores the size and the
 * modification time, since no program can set the change time.
 */
public record FileStamp(int mode, long size, long inode, long modifiedNanos, long changedNanos) {
  private static final String FIELDS = "unix:mode,size,ino,lastModifiedTime,ctime";
  private static final int TYPE = 0170000;

  /** The stamp of the path itself, link or not. */
  public static FileStamp of(Path path) throws IOException {
    FileStamp quick = Statx.of(Statx.HERE, OsText.of(path), false);
    return quick != null ? quick : from(Files.readAttributes(path, FIELDS, NOFOLLOW_LINKS));
  }

  /** The stamp of what a path leads to. */
  public static FileStamp ofTarget(Path path) throws IOException {
    FileStamp quick = Statx.of(Statx.HERE, OsText.of(path), true);
    return quick != null ? quick : from(Files.readAttributes(path, FIELDS));
  }

  /** Hands over the stamp of each of a folder's entries that is still there. */
  public static void ofEach(Path folder, List<String> names, BiConsumer<String, FileStamp> each)
      throws IOException {
    int descriptor = Statx.openFolder(OsText.of(folder));
    try {
      for (String name : names) {
        FileStamp quick = descriptor < 0 ? null : Statx.of(descriptor, name, false);
        try {
          each.accept(name, quick != null ? quick : of(OsText.resolve(folder, name)));
        } catch (NoSuchFileException e) {
          // It has gone since the folder was read.
        }
      }
    } finally {
      if (descriptor >= 0) {
        Libc.close(descriptor);
      }
    }
  }

  private static FileStamp from(Map<String, Object> stat) {
    return new FileStamp(
        (Integer) requireNonNull(stat.get("mode")),
        (Long) requireNonNull(stat.get("size")),
        (Long) requireNonNull(stat.get("ino")),
        ((FileTime) requireNonNull(stat.get("lastModifiedTime"))).to(TimeUnit.NANOSECONDS),
        ((FileTime) requireNonNull(stat.get("ctime"))).to(TimeUnit.NANOSECONDS));
  }

  public boolean isFile() {
    return (mode & TYPE) == 0100000;
  }

  public boolean isFolder() {
    return (mode & TYPE) == 0040000;
  }

  public boolean isLink() {
    return (mode & TYPE) == 0120000;
  }

  /** Whether it is a socket, a pipe or a device. */
  public boolean isSpecial() {
    return !isFile() && !isFolder() && !isLink();
  }

  /** The mode, less the type and the set-id bits. */
  public int permissions() {
    return mode & 01777;
  }

  /**
   * Spelt out, since a record's own is slow to start and slow when cold, and each run compares
   * stamps.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileStamp that
        && mode == that.mode
        && size == that.size
        && inode == that.inode
        && modifiedNanos == that.modifiedNanos
        && changedNanos == that.changedNanos;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(inode ^ changedNanos);
  }
}

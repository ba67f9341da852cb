package dev.specsweep.sweep.testbed.tree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.sweep.spec.Listing;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;

/**
 * One file, folder or symlink of the fixture tree, and all that is needed to make it again.
 *
 * @param layer a folder outside the tree that holds the original, under the same name
 * @param like the stamp of the original, whose type, mode and time the copy takes
 * @param content a file's checksum, or a link's target
 * @param skip how much of the entry's name is not part of the original's
 */
record Entry(Path layer, FileStamp like, String content, int skip) {
  Entry(Path layer, FileStamp like, String content) {
    this(layer, like, content, 0);
  }

  Entry holding(String other) {
    return new Entry(layer, like, other, skip);
  }

  /**
   * What an entry of a listing should become. A file's content is known once it has been copied.
   */
  static Entry of(Listing listing, String name, FileStamp stamp) throws IOException {
    return new Entry(
        listing.root(),
        stamp,
        stamp.isLink() ? OsText.of(target(listing.root(), listing.path(name))) : "");
  }

  /**
   * A link means in the copy what it meant in the original, and never leads back into the original.
   */
  private static Path target(Path root, Path link) throws IOException {
    Path target = Files.readSymbolicLink(link);
    Path folder = requireNonNull(link.getParent());
    if (!target.isAbsolute()
        && !root.relativize(folder).resolve(target).normalize().startsWith("..")) {
      return target;
    }
    Path reached = folder.resolve(target).normalize();
    if (!reached.startsWith(root)
        && Files.exists(reached)
        && reached.toRealPath().startsWith(root)) {
      reached = reached.toRealPath();
    }
    if (!reached.startsWith(root)) {
      return target.isAbsolute() ? target : reached;
    }
    return reached.equals(folder) ? Path.of(".") : folder.relativize(reached);
  }

  Path origin(String name) {
    return OsText.resolve(layer, name.substring(skip));
  }

  /** Makes the entry at a path where there is nothing. A folder stays open until it is sealed. */
  Entry make(String name, Path path) throws IOException {
    if (like.isFolder()) {
      Files.createDirectory(path);
      return this;
    }
    if (like.isLink()) {
      Files.createSymbolicLink(path, OsText.path(content));
      date(path, NOFOLLOW_LINKS);
      return this;
    }
    long checksum;
    try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
      checksum = Checksum.copy(origin(name), out);
    }
    seal(path);
    return holding(Long.toHexString(checksum));
  }

  /** Gives a file or folder the original's mode and time. */
  void seal(Path path) throws IOException {
    date(path);
    Files.setAttribute(path, "unix:mode", like.permissions());
  }

  private void date(Path path, LinkOption... options) throws IOException {
    FileTime time = FileTime.from(like.modifiedNanos(), TimeUnit.NANOSECONDS);
    Files.getFileAttributeView(path, BasicFileAttributeView.class, options)
        .setTimes(time, time, null);
  }
}

package dev.specsweep.sweep.testbed.tree;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import dev.specsweep.sweep.os.Inotify;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The one tree that runs share where there are no private views. It notices writes and undoes them.
 *
 * <p>Any number of runs may be in the tree while nothing has written to it. Once something has, all
 * of them are spoilt, and it is restored as soon as they have left.
 */
public final class SharedTree implements AutoCloseable {
  /** What the watch on the folder around the tree is called. No entry is. */
  private static final String AROUND = "..";

  private final FixtureTree tree;
  private final WorkFolder work;
  private final Set<String> beside = new HashSet<>();
  private final TreeRepair repair;
  private final ReadWriteLock occupancy = new ReentrantReadWriteLock(true);
  private final Set<String> touched = new HashSet<>();
  private Set<String> overwritten = Set.of();
  private Optional<Inotify> notices;

  /** A folder's watch misses a write through a hard link elsewhere; the file's own does not. */
  private final boolean watchFiles;

  /**
   * Starts to watch a tree, and what is written beside it. On the portable path it compares
   * instead.
   */
  public SharedTree(FixtureTree tree, Optional<UserIds> owner, WorkFolder work) {
    this.work = work;
    strays().forEach(work::place); // A setup may have put them there.
    this.tree = tree;
    this.repair = new TreeRepair(tree, owner);
    this.notices = work.portable() ? Optional.empty() : Inotify.open();
    this.watchFiles = tree.entries().size() <= Inotify.watchLimit() / 2;
    tree.entries().keySet().forEach(this::watch);
    if (notices.isPresent() && !notices.get().watch(work.path(), AROUND)) {
      close();
    }
  }

  private List<String> strays() {
    try {
      return Folders.list(work.path()).stream()
          .map(entry -> OsText.of(work.path().relativize(entry)))
          .filter(name -> !work.owns(name))
          .toList();
    } catch (IOException e) {
      throw Fault.io("read", work.path(), e);
    }
  }

  private void notice(String folder, String name) {
    if (!folder.equals(AROUND)) {
      touched.add(FixtureTree.child(folder, name));
    } else if (name.isEmpty() ? work.restoreMode() : !work.owns(name)) {
      beside.add(name);
    }
  }

  private void watch(String name) {
    FileStamp like = requireNonNull(tree.entries().get(name)).like();
    boolean wanted = like.isFolder() || (watchFiles && like.isFile());
    if (wanted && notices.isPresent() && !notices.get().watch(tree.path(name), name)) {
      close();
    }
  }

  /** Does some work in a tree that was clean when it began. */
  public void within(Runnable task) {
    while (true) {
      occupancy.readLock().lock();
      try {
        if (!isKnownWritten()) {
          task.run();
          return;
        }
      } finally {
        occupancy.readLock().unlock();
      }
      restoreWhenEmpty();
    }
  }

  /**
   * Gives files of a clean tree other content, in a way that does not count as a write. It lasts
   * until other files are named, or the tree is restored. No run may be going on.
   *
   * @return false if this cannot be done in place, and then the tree is as it was built
   */
  public synchronized boolean overwrite(Map<String, byte[]> files) {
    if (!overwritten.equals(files.keySet())) {
      touched.addAll(overwritten);
      restore();
    }
    if (files.isEmpty()
        || notices.isEmpty()
        || !files.keySet().stream()
            .allMatch(name -> tree.isFile(name) && Files.isWritable(tree.path(name)))) {
      return false;
    }
    overwritten = files.keySet();
    files.forEach(
        (name, content) -> {
          // Truncating a file to nothing would make ext4 write it out.
          try (FileChannel file = FileChannel.open(tree.path(name), StandardOpenOption.WRITE)) {
            Channels.newOutputStream(file).write(content);
            file.truncate(content.length);
          } catch (IOException e) {
            throw Fault.io("write", tree.path(name), e);
          }
        });
    isKnownWritten();
    touched.removeAll(overwritten);
    return true;
  }

  /** Waits for the runs to leave, and restores the tree. */
  public void restoreWhenEmpty() {
    occupancy.writeLock().lock();
    try {
      restore();
    } finally {
      occupancy.writeLock().unlock();
    }
  }

  /** Whether anything has written to the tree since it was last restored. */
  public synchronized boolean isWritten() {
    if (notices.isEmpty() && touched.isEmpty()) {
      touched.addAll(repair.changed());
      notice(AROUND, "");
      beside.addAll(strays());
    }
    return isKnownWritten();
  }

  /**
   * As {@link #isWritten}, but always cheap: without inotify it knows only what was found before.
   */
  public synchronized boolean isKnownWritten() {
    if (notices.isPresent()
        && !notices.get().drain((folder, name, change) -> notice(folder, name))) {
      touched.add(FixtureTree.ROOT);
    }
    return !touched.isEmpty() || !beside.isEmpty();
  }

  /** The size of what is known to have been written, while a run may be writing more. */
  public synchronized ByteSize writtenSoFar() {
    long bytes = 0;
    for (String name : isKnownWritten() ? touched : Set.<String>of()) {
      Entry entry = tree.entries().get(name);
      // The tree's own folders are watched, so what is new in them is among the names.
      bytes += entry != null && entry.like().isFolder() ? 0 : Folders.size(tree.path(name));
    }
    for (String name : beside) {
      bytes += name.isEmpty() ? 0 : Folders.size(OsText.resolve(work.path(), name));
    }
    return new ByteSize(bytes);
  }

  /** Undoes the writes, and gives their size. No run may be going on. */
  public synchronized ByteSize restore() {
    if (!isKnownWritten()) {
      return ByteSize.ZERO;
    }
    if (notices.isEmpty()) {
      touched.addAll(repair.changed());
    }
    touched.addAll(overwritten);
    overwritten = Set.of();
    long bytes = repair.restore(touched, this::watch);
    for (String name : strays()) {
      bytes += Folders.delete(OsText.resolve(work.path(), name));
    }
    isKnownWritten(); // Takes the notices of the repair itself.
    touched.clear();
    beside.clear();
    return new ByteSize(bytes);
  }

  /** Makes every entry a user's again. */
  public void giveBack(UserIds account) {
    for (String name : tree.entries().keySet()) {
      try {
        Folders.giveTo(tree.path(name), account);
      } catch (IOException e) {
        throw Fault.io("change the owner of", tree.path(name), e);
      }
    }
  }

  @Override
  public synchronized void close() {
    notices.ifPresent(Inotify::close);
    notices = Optional.empty();
  }
}

package dev.specsweep.sweep.testbed.tree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.UserIds;
import dev.specsweep.record.files.FolderLock;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.spec.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A large fixture tree outlives its sweep in {@code .specsweep}, and the next one only brings it up
 * to date. It moves to the work folder and back; across file systems, private views use it where it
 * lies, and shared runs, which would see that path, get a copy.
 */
public final class KeptTree implements AutoCloseable {
  /** A smaller tree is copied in about the time that checking it would take. */
  static final int LEAST_ENTRIES = 500;

  private final Path inWork;
  private final Path kept;
  private final FolderLock lock;
  private final boolean moved;

  private KeptTree(Path inWork, Path kept, FolderLock lock, boolean moved) {
    this.inWork = inWork;
    this.kept = kept;
    this.lock = lock;
    this.moved = moved;
  }

  /**
   * Makes the kept tree a work folder's, unless the suite is small or another sweep has it.
   *
   * @param mayStay whether runs will see it only through private views
   */
  public static Optional<KeptTree> take(
      StateFolder state, Listing suite, WorkFolder work, BooleanSupplier mayStay) {
    if (suite.entries().size() < LEAST_ENTRIES) {
      return Optional.empty();
    }
    Path folder = Folders.create(state.prepare(name()));
    return FolderLock.tryLock(folder, true)
        .flatMap(
            lock -> {
              Path kept = Folders.create(folder.resolve("suite"));
              if (move(kept, work.tree())) {
                return Optional.of(new KeptTree(work.tree(), kept, lock, true));
              }
              if (mayStay.getAsBoolean() && link(work.tree(), kept)) {
                return Optional.of(new KeptTree(work.tree(), kept, lock, false));
              }
              lock.close();
              return Optional.empty();
            });
  }

  /** A private view can write only to its caller's files, so each caller has a tree. */
  private static String name() {
    UserIds caller = Libc.ownIds();
    return "tree-" + caller.uid() + "-" + caller.gid();
  }

  private static boolean move(Path from, Path to) {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean link(Path link, Path target) {
    try {
      Files.deleteIfExists(link);
      Files.createSymbolicLink(link, target);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Makes the tree what the layers say, whatever state it was left in. */
  public FixtureTree update(
      List<Listing> layers, LinkCopies.Rules links, BooleanSupplier cancelled) {
    Path root = moved ? inWork : kept;
    Listing present;
    try {
      present = Listing.everything(root);
    } catch (Fault unreadable) {
      Folders.delete(root);
      present = Listing.everything(Folders.create(root));
    }
    TreeIndex index = new TreeIndex(kept.resolveSibling("index"), layers.get(0).taken());
    FixtureTree tree = FixtureTree.update(present, layers, links, Optional.of(index), cancelled);
    index.save();
    return tree;
  }

  @Override
  public void close() {
    try (lock) {
      if (moved && Files.isDirectory(inWork, NOFOLLOW_LINKS)) {
        move(inWork, kept);
      }
    }
  }
}

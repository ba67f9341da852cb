package dev.specsweep.sweep.testbed.inputs;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Notices a change to what runs read where it lies, which would give the rows of two interpreters.
 */
public final class InputGuard {
  private final List<Guarded> files = new ArrayList<>();
  private final List<Snapshot> folders = new ArrayList<>();
  private final FileRules rules;
  private volatile int rewrites;

  private static final class Guarded {
    final Path path;
    final long checksum;
    final boolean mayGrow;
    volatile FileStamp stamp;
    volatile boolean isALog;

    Guarded(Path path, FileStamp stamp, long checksum, boolean mayGrow) {
      this.path = path;
      this.stamp = stamp;
      this.checksum = checksum;
      this.mayGrow = mayGrow;
    }

    boolean seemsUnchanged() {
      return isALog || Snapshot.stampOf(path).filter(stamp::equals).isPresent();
    }
  }

  InputGuard(FileRules rules) {
    this.rules = rules;
  }

  /** Has some files checked after each attempt. */
  void addFiles(Snapshot some, boolean mayGrow) {
    Iterator<Long> checksums = some.checksums().iterator();
    some.files.forEach(
        (path, stamp) -> {
          long checksum = checksums.next();
          if (!some.isOneFile() || files.stream().noneMatch(file -> file.path.equals(path))) {
            files.add(new Guarded(path, stamp, checksum, mayGrow));
          }
        });
  }

  void addFolder(Snapshot folder) {
    folders.add(folder);
  }

  /**
   * Checks the single files, and gives the number of times that one was written again with the same
   * bytes. A run during which that number changed may have met half a file.
   *
   * @throws Fault if one has other bytes than it had
   */
  public int check() {
    for (Guarded file : files) {
      if (!file.seemsUnchanged()) {
        examine(file);
      }
    }
    return rewrites;
  }

  private synchronized void examine(Guarded file) {
    if (file.seemsUnchanged()) {
      return;
    } // Another worker has just done it.
    Snapshot now = Snapshot.of(file.path);
    if (file.mayGrow && hasOnlyGrown(file)) {
      file.isALog = true;
    } else if (now.checksums().equals(List.of(file.checksum))) {
      rewrites = rewrites + 1;
      file.stamp = requireNonNull(now.files.get(file.path));
    } else {
      throw changed(file.path);
    }
  }

  private static boolean hasOnlyGrown(Guarded file) {
    try (InputStream in = Files.newInputStream(file.path)) {
      return Checksum.of(in.readNBytes((int) Math.min(file.stamp.size(), Integer.MAX_VALUE - 8)))
          == file.checksum;
    } catch (IOException e) {
      return false;
    }
  }

  /** What the last {@link #check} gave. */
  public int rewrites() {
    return rewrites;
  }

  /**
   * A file that has changed in one of the folders. This takes too long to ask after each attempt.
   *
   * @param orCome whether a new one counts too, as it does once no run is there to remove it again.
   *     A folder that was empty is taken for one that runs write in
   */
  public Optional<Path> changedInAFolder(boolean orCome) {
    return folders.stream()
        .flatMap(
            folder ->
                Stream.concat(
                        folder.files.keySet().stream(),
                        orCome && folder.whole && !folder.files.isEmpty()
                            ? folder.again.get().files.keySet().stream()
                                .filter(file -> !FileRules.mayBeAnOutput(file))
                            : Stream.empty())
                    .filter(folder::hasChanged))
        .findFirst();
  }

  public void checkFolders(boolean orCome) {
    changedInAFolder(orCome)
        .ifPresent(
            file -> {
              throw changed(file);
            });
  }

  Fault changed(Path file) {
    return new Fault(
        OsText.of(file)
            + " changed during the sweep, so the rows would be of two interpreters; let the build finish, and sweep again"
            + (rules.isCertain(file)
                ? ""
                : ", or if runs write there, add it to sandbox.writable"));
  }
}

package dev.specsweep.limits;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Scratch folders on the host's own file system, which are made anew after a run has used them. */
final class HostScratch implements ScratchSpace {

  private static final Set<PosixFilePermission> MODE = PosixFilePermissions.fromString("rwxr-xr-x");

  private final WorkFolder work;
  private final Optional<UserIds> user;
  private final List<String> options;
  private final Path base;
  private final RunFolders folders;
  private final List<Path> paths;
  private final List<FileStamp> stamps = new ArrayList<>();

  /** The helper gets {@code options} after its mode. */
  HostScratch(WorkFolder work, Optional<UserIds> user, List<String> options) {
    this.work = work;
    this.options = options;
    this.user = user;
    this.base = work.newSlot();
    this.folders = new RunFolders(OsText.of(base));
    this.paths = folders.all().stream().map(OsText::path).toList();
    make();
  }

  private void make() {
    stamps.clear();
    try {
      for (Path path : paths) {
        Files.setPosixFilePermissions(Files.createDirectory(path), MODE);
        if (user.isPresent()) {
          Folders.giveTo(path, user.get());
        }
      }
      for (Path path : paths) {
        stamps.add(Folders.backdate(path));
      }
    } catch (IOException e) {
      throw Fault.io("make the scratch folder", base, e);
    }
  }

  private boolean untouched() {
    try {
      for (int i = 0; i < paths.size(); i++) {
        if (!FileStamp.of(paths.get(i)).equals(stamps.get(i))) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public RunFolders folders() {
    return folders;
  }

  @Override
  public List<String> watched() {
    return folders.all();
  }

  @Override
  public Path staging() {
    Path staging = OsText.path(folders.staged());
    try {
      return Files.isDirectory(staging)
          ? staging
          : Files.setPosixFilePermissions(Files.createDirectory(staging), MODE);
    } catch (IOException e) {
      throw Fault.io("make the folder", staging, e);
    }
  }

  @Override
  public List<String> helperArguments(ByteSize bound) {
    return Stream.concat(Stream.of(work.portable() ? "group" : "tree"), options.stream()).toList();
  }

  @Override
  public long fileLimit(Bounds bounds) {
    return bounds.scratch().bytes() + 1;
  }

  @Override
  public Optional<UserIds> user() {
    return user;
  }

  @Override
  public boolean ownNetwork() {
    return false;
  }

  @Override
  public Path reach(Helper helper, String path) {
    return OsText.path(path);
  }

  @Override
  public LongSupplier gauge(Helper helper) {
    return () -> Folders.size(base);
  }

  @Override
  public long clear(Helper.Report report) {
    work.requireRoom();
    if (untouched()) {
      return 0;
    }
    long bytes = Folders.delete(base);
    make();
    return bytes;
  }
}

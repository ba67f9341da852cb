package dev.specsweep.limits;

import dev.specsweep.limits.os.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The files that were staged for a runner's runs. One that is still as it was left is not written
 * again.
 */
final class Staging {
  /** The stamp is taken once the same content has come twice, since most comes once or always. */
  private static final class Staged {
    final Path path;
    final byte[] content;
    final Optional<FileStamp> stamp;

    Staged(Path path, byte[] content, Optional<FileStamp> stamp) {
      this.path = path;
      this.content = content;
      this.stamp = stamp;
    }
  }

  private final ScratchSpace scratch;
  private final Map<String, Staged> files = new HashMap<>();

  Staging(ScratchSpace scratch) {
    this.scratch = scratch;
  }

  void put(String name, byte[] content) {
    Staged before = files.get(name);
    boolean again = before != null && Arrays.equals(before.content, content);
    if (before != null && again && (scratch.protectsStaging() || standsAsItDid(before))) {
      return;
    }
    Path path = scratch.staging().resolve(name);
    Folders.writeForAll(path, content);
    try {
      files.put(
          name,
          new Staged(
              path, content, again ? Optional.of(Folders.backdate(path)) : Optional.empty()));
    } catch (IOException e) {
      throw Fault.io("write", path, e);
    }
  }

  private static boolean standsAsItDid(Staged file) {
    try {
      return file.stamp.isPresent() && file.stamp.get().equals(FileStamp.of(file.path));
    } catch (IOException e) {
      return false;
    }
  }
}

package dev.specsweep.record.files;

import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares paths by what they lead to, through whatever links. */
public final class RealPaths {
  private RealPaths() {}

  /** Whether a path, which need not exist, is a folder or lies below it, through whatever links. */
  public static boolean lies(Path path, Path folder) {
    return nameBelow(path, folder).isPresent();
  }

  /** The name that such a path has in the folder; it is empty for the folder itself. */
  public static Optional<String> nameBelow(Path path, Path folder) {
    Path plain = path.normalize();
    return Stream.iterate(plain, Objects::nonNull, Path::getParent)
        .filter(above -> plain.startsWith(folder) ? above.equals(folder) : isSame(above, folder))
        .findFirst()
        .map(above -> OsText.of(above.relativize(plain)));
  }

  /** A path without links, if it exists. */
  public static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }

  /** Whether two paths lead to one file that exists. */
  public static boolean isSame(Path a, Path b) {
    try {
      return Files.exists(a) && Files.isSameFile(a, b);
    } catch (IOException e) {
      return false;
    }
  }
}

package dev.specsweep.limits;

import dev.specsweep.limits.os.UserIds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Where a runner's runs may write, and how that is measured and cleared. */
interface ScratchSpace {
  RunFolders folders();

  /** The host's path of {@link RunFolders#staged}. */
  Path staging();

  /** The folders that a series of runs must leave as they are, apart from a view's own. */
  default List<String> watched() {
    return List.of();
  }

  /** Whether runs cannot write there. */
  default boolean protectsStaging() {
    return false;
  }

  /** Whether a helper can overwrite files of the tree, and still notice every write by a run. */
  default boolean helperLaysFiles() {
    return false;
  }

  /** The arguments of a helper that can hold a run with this scratch bound. */
  List<String> helperArguments(ByteSize bound);

  /** The size at which the kernel refuses to grow a file, or 0 for none. */
  long fileLimit(Bounds bounds);

  /** The number of processes at which the kernel refuses to start another, or 0 for none. */
  default int processLimit(Bounds bounds) {
    return 0;
  }

  /** Readies the space for a new helper. */
  default void renew() {}

  Optional<UserIds> user();

  boolean ownNetwork();

  /** The host's way to a path as the helper's next run will see it. */
  Path reach(Helper helper, String path);

  /** A gauge of the bytes that the coming run has written so far. */
  LongSupplier gauge(Helper helper);

  /** Readies the space for the next run, and gives the bytes that the last one left. */
  long clear(Helper.Report report);
}

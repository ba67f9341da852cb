package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Runner;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One worker's runner, and where things lie for its runs.
 *
 * @param guard undoes writes to the tree, where runs have no private view of it
 */
public record Sandbox(Runner runner, Places places, Optional<SharedTree> guard)
    implements AutoCloseable {
  public static Sandbox onHost(Runner runner, Path tree, Optional<SharedTree> guard) {
    return new Sandbox(runner, new Places(OsText.of(tree), tree, runner.folders()), guard);
  }

  @Override
  public void close() {
    runner.close();
  }
}

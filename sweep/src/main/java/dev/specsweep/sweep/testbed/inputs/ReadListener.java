package dev.specsweep.sweep.testbed.inputs;

import java.nio.file.Path;
import java.util.function.Predicate;

/** Is told of what a result will depend on, just before that is read. */
public interface ReadListener {
  ReadListener NONE = new ReadListener() {};

  default void entersSuiteFolder(Path folder) {}

  /** A file or a folder that may not exist yet, and which of the paths at or below it count. */
  default void readsInput(Path root, Predicate<Path> counts) {}
}

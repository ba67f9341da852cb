package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Side;
import java.util.List;
import java.util.Map;

/** A kind of suite. It turns a spec file into scenarios. */
public interface Format {
  /** The scenarios of a spec, in the order in which they are tried. There is at least one. */
  List<Scenario> scenarios(String spec, SuiteFiles files);

  /** Whether a file that the config's globs select is a spec, and not some spec's companion. */
  default boolean isSpec(String path) {
    return true;
  }

  /** Whether a side is run, if the config has it. */
  default boolean runs(Side side) {
    return true;
  }

  /** Whether a spec is run just as the config's command says, so that its output is its answer. */
  default boolean runsAsConfigured() {
    return true;
  }

  /**
   * Before a sweep of a whole suite, makes sure that its specs can tell a good subject from a bad
   * one.
   *
   * @throws Fault if they cannot
   */
  default void requireTestable(List<String> specs, SuiteFiles files) {}

  /** Files to lay over the fixture tree, by their paths in it. */
  default Map<String, String> treeFiles() {
    return Map.of();
  }

  /** Whether the reference's output is the answer, so that a broken one makes every row false. */
  default boolean trustsReference() {
    return false;
  }

  /** The format's settings that can change a verdict, for the record's header. */
  default List<String> rules() {
    return List.of();
  }

  /**
   * Before a sweep, makes sure that the interpreters can be judged at all.
   *
   * @throws Fault if they cannot
   */
  default void prove(Bench bench, SuiteFiles files) {}
}

package dev.specsweep.sweep.format;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.spec.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A kind of suite. It says what to run and how to judge it, and runs nothing itself. */
public interface Format extends Plan {
  /** What a tag begins with if it names an edition of the language. */
  String EDITION = "edition:";

  /** Orders the names of editions: ES5, ES2015, ESNext. */
  Comparator<String> OLDEST_FIRST =
      Comparator.comparing((String name) -> name.length() > "ES5".length())
          .thenComparing(Comparator.naturalOrder());

  /** Where the right answer comes from. */
  enum Oracle {
    /** The reference's output, so a broken reference makes every row false. */
    REFERENCE,
    /** The output that a spec or its sidecars state. */
    STATED_OUTPUT,
    /** The spec's own assertions. Its output means nothing without the format's host. */
    ASSERTIONS
  }

  Oracle oracle();

  /** The interpreters that its scenarios may run, the reference first. */
  List<Interpreter> interpreters();

  /** The command that runs several of its scenarios at once. */
  default Optional<CommandWords> batchOf(Interpreter side) {
    return side.batch();
  }

  /** Whether a file that the config's globs select is a spec, and not some spec's companion. */
  default boolean isSpec(String path) {
    return true;
  }

  /** The plan of a suite that has a {@code want}, unless a spec's own text says otherwise. */
  default Plan before(Plan wanted) {
    return wanted;
  }

  /**
   * The plan of a program from outside the suite, for which nothing states an answer. It is held
   * against the reference, and without one only a crash or a bound can tell.
   */
  default Plan forGuests(boolean hasReference) {
    return (spec, files) -> hasReference ? Differential.ONLY : List.of(Scenario.UNCOMPARED);
  }

  /** Whether a file's own comments or assertions say what it must do. */
  default boolean statesItsAnswer(SpecId spec, SuiteFiles files) {
    return false;
  }

  /** The tags that a file's own text gives it. */
  default Set<String> tags(Supplier<Optional<String>> source) {
    return Set.of();
  }

  /** Files to lay over the fixture tree, by their paths in it. */
  default Map<String, String> treeFiles() {
    return Map.of();
  }

  /**
   * The format's settings that can change a verdict and are not at their defaults, by their keys.
   */
  default Map<String, String> inHeader() {
    return Map.of();
  }

  /**
   * Before a sweep, makes sure that the suite's specs can tell a good subject from a bad one.
   *
   * @throws Fault if they cannot
   */
  default void requireTestable(List<SpecId> specs, SuiteFiles files) {}

  /**
   * Scenarios to run before a sweep, which throw a {@link Fault} if an interpreter cannot be judged
   * at all.
   */
  default Optional<Plan> proof() {
    return Optional.empty();
  }

  /** Signs that some of these specs test less than their authors meant. */
  default List<String> warnings(Selection selection, SuiteFiles files) {
    return List.of();
  }
}

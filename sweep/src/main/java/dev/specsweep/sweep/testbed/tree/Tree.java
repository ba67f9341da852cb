package dev.specsweep.sweep.testbed.tree;

import dev.specsweep.limits.PrivateView;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The files that runs see: a {@link FixtureTree}, which is a copy, or a {@link SuiteInPlace}. */
public sealed interface Tree permits FixtureTree, SuiteInPlace {
  Path root();

  /** A digest of the names, modes and contents of the suite and the overlay. */
  String sourceDigest();

  /** The same, or the {@link SuiteStamps} if that spares a sweep of a few specs much reading. */
  default String sourceMark(int specs) {
    return sourceDigest();
  }

  /** The digest of the whole tree, with what the setup made. */
  String digest();

  /** The places outside the suite that its links lead to. */
  List<String> outsideTargets();

  /** The places that a write through a link can reach, since they are too large to copy. */
  Set<String> unprotected();

  /** What a private view lays over the root. */
  default PrivateView.Over over() {
    return PrivateView.Over.NOTHING;
  }

  /**
   * The tree as one that may be written to.
   *
   * @throws SuiteWatch.NeedsCopy if it is the user's own suite
   */
  FixtureTree asCopy();

  /**
   * Makes sure that the runs so far all saw one suite.
   *
   * @throws SuiteWatch.NeedsCopy if they may not have
   */
  default void requireUnchanged() {}

  /** The same, at the cost of a look at each file. */
  default void verify() {}
}

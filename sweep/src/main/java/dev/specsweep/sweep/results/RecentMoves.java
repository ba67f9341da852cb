package dev.specsweep.sweep.results;

import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What sweeps leave for the next to start with: the specs that moved lately, and those that fail.
 */
public final class RecentMoves {
  private static final int MOST_MOVED = 100;

  private RecentMoves() {}

  /**
   * Only the first few of one sweep are kept, so that one broken build does not push out all the
   * rest.
   */
  static void noteMoved(StateFolder state, List<SpecId> specs) {
    state.remember(
        StateFolder.Memory.MOVED,
        Stream.concat(
                specs.stream().distinct().limit(MOST_MOVED / 4),
                state.recall(StateFolder.Memory.MOVED).stream())
            .distinct()
            .limit(MOST_MOVED)
            .toList());
  }

  /** The specs that failed the last check that ran them, and have not been recorded since. */
  public static List<SpecId> failed(StateFolder state) {
    return state.recall(StateFolder.Memory.FAILED);
  }

  /** Replaces what is known of the specs that were checked or recorded. */
  public static void noteFailed(StateFolder state, Predicate<SpecId> settled, List<SpecId> failed) {
    state.remember(
        StateFolder.Memory.FAILED,
        Stream.concat(failed(state).stream().filter(settled.negate()), failed.stream())
            .distinct()
            .sorted()
            .toList());
  }
}

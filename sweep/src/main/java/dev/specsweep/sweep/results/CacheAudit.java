package dev.specsweep.sweep.results;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Notices that the reference changed unseen: a fresh answer gives another row than its cached one
 * did.
 */
final class CacheAudit {
  /** What a discarded attempt made of a cached answer. */
  private record Doubted(int rows, int answer) {
    static Doubted of(Result result) {
      return new Doubted(
          Objects.hash(result.judgement(), result.cases()),
          result.reference().map(Run::transcript).hashCode());
    }
  }

  /** One subject's news of a spec can come after the next subject's. */
  private record Key(String subject, SpecId spec) {}

  private final Map<Key, Doubted> doubted = new HashMap<>();
  private final SortedSet<SpecId> contradicted = new TreeSet<>();

  private final Runnable onFirstContradiction;
  private boolean relied;

  CacheAudit(Runnable onFirstContradiction) {
    this.onFirstContradiction = onFirstContradiction;
  }

  synchronized void note(String subject, Attempt attempt, boolean discarded) {
    relied |= !discarded && attempt.usedCache();
    attempt
        .result()
        .ifPresent(
            result -> {
              Key key = new Key(subject, result.spec());
              if (discarded && attempt.usedCache()) {
                doubted.put(key, Doubted.of(result));
              } else if (!discarded && doubted.containsKey(key)) {
                Doubted cached = requireNonNull(doubted.remove(key));
                Doubted fresh = Doubted.of(result);
                if (fresh.rows != cached.rows && fresh.answer != cached.answer) {
                  if (contradicted.isEmpty()) {
                    onFirstContradiction.run();
                  }
                  contradicted.add(result.spec());
                }
              }
            });
  }

  /**
   * The first by name of the specs whose cached answer was wrong, if the rows of others rest on
   * theirs.
   *
   * @param resumed whether some rows are from an interrupted sweep, which may have used the cache
   */
  synchronized Optional<SpecId> stale(boolean resumed) {
    return contradicted.stream().findFirst().filter(spec -> relied || resumed);
  }
}

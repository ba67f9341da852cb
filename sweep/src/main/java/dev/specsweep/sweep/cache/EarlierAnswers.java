package dev.specsweep.sweep.cache;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where one subject's rounds of {@code watch} find answers from before other specs were saved. This
 * is only in memory: on disk, an answer stays in the generation of the very tree that gave it.
 */
public final class EarlierAnswers {
  private final Map<SpecId, ReferenceCache> homes = new ConcurrentHashMap<>();
  private final Set<SpecId> lent = ConcurrentHashMap.newKeySet();
  private String reference = "";
  private @Nullable SpecFiles files;

  /**
   * Begins a round, and forgets the answers that the changes since the last one may concern.
   *
   * @param reference a digest of all but the tree that answers depend on
   */
  void advance(Testbed testbed, String reference, ReferenceCache current) {
    SpecFiles now = SpecFiles.of(testbed);
    Optional.ofNullable(files)
        .filter(before -> reference.equals(this.reference))
        .flatMap(before -> now.concernedSince(before, testbed))
        .ifPresentOrElse(homes.keySet()::removeAll, homes::clear);
    lent.clear();
    this.files = now;
    this.reference = reference;
    testbed.selection().specs().forEach(spec -> homes.putIfAbsent(spec, current));
  }

  Optional<CachedRun> get(SpecId spec, String key) {
    Optional<CachedRun> answer =
        Optional.ofNullable(homes.get(spec)).flatMap(home -> home.get(key));
    answer.ifPresent(it -> lent.add(spec));
    return answer;
  }

  /** How many specs got an earlier answer in this round. */
  public int lent() {
    return lent.size();
  }

  /** Notes which generation has a spec's newest answers, if it is one that a round selected. */
  void moved(SpecId spec, ReferenceCache home) {
    homes.replace(spec, home);
  }

  void clear() {
    homes.clear();
  }
}

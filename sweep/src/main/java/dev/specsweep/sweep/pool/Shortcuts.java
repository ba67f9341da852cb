package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.sweep.cache.ReferenceCache;
import java.util.Map;
import java.util.Optional;

/**
 * What earlier sweeps let this one skip.
 *
 * @param recorded the record's rows, which are the only ones that a cached answer may confirm
 */
public record Shortcuts(Optional<ReferenceCache> cache, Map<String, Judgement> recorded) {
  public static final Shortcuts NONE = new Shortcuts(Optional.empty(), Map.of());
}

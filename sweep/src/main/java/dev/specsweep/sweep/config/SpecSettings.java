package dev.specsweep.sweep.config;

import dev.specsweep.limits.Bounds;
import java.util.Optional;

/**
 * What holds for one spec, after the overrides.
 *
 * @param skip the reason not to run it
 * @param exclusive whether no other may run beside it
 */
public record SpecSettings(
    Bounds bounds, Isolation isolation, Optional<String> skip, boolean exclusive) {
  public SpecSettings within(Bounds other) {
    return new SpecSettings(other, isolation, skip, exclusive);
  }
}

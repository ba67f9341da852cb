package dev.specsweep.sweep.config;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.limits.Bounds;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What holds for one spec, after the overrides.
 *
 * @param skip the reason not to run it
 * @param exclusive whether no other may run beside it
 * @param args more arguments for both sides, with their placeholders unexpanded; so is {@code env}
 */
public record SpecSettings(
    Bounds bounds,
    Isolation isolation,
    Optional<String> skip,
    Optional<Flaky> flaky,
    boolean exclusive,
    Optional<RequiredEnding> want,
    List<String> args,
    Map<String, String> env,
    CompareRules compare) {
  /** The settings of a job that no override reaches. */
  public SpecSettings(
      Bounds bounds, Isolation isolation, Optional<String> skip, boolean exclusive) {
    this(
        bounds,
        isolation,
        skip,
        Optional.empty(),
        exclusive,
        Optional.empty(),
        List.of(),
        Map.of(),
        CompareRules.DEFAULT);
  }

  public SpecSettings within(Bounds other) {
    return new SpecSettings(other, isolation, skip, flaky, exclusive, want, args, env, compare);
  }

  public SpecSettings alone() {
    return new SpecSettings(bounds, isolation, skip, flaky, true, want, args, env, compare);
  }

  /** These settings, less what they say of the suite's own specs and their answers. */
  public SpecSettings forAGuest() {
    return new SpecSettings(
        bounds,
        isolation,
        Optional.empty(),
        Optional.empty(),
        exclusive,
        Optional.empty(),
        args,
        env,
        compare);
  }

  /** These settings, with what a case says of itself where no override does. */
  public SpecSettings or(Optional<String> ownSkip, Optional<RequiredEnding> ownWant) {
    return new SpecSettings(
        bounds,
        isolation,
        skip.or(() -> ownSkip),
        flaky,
        exclusive,
        want.or(() -> ownWant),
        args,
        env,
        compare);
  }
}

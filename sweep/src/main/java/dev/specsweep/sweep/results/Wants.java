package dev.specsweep.sweep.results;

import java.util.Optional;

/** Whether the subject met some spec's {@code want}, and whether any of its runs succeeded. */
public record Wants(boolean met, boolean succeeded) {
  public static final Wants NONE = new Wants(false, false);

  public Wants plus(Wants other) {
    return new Wants(met || other.met, succeeded || other.succeeded);
  }

  /** Why the rows of a whole suite may prove less than they seem to. */
  public Optional<String> warning() {
    return met && !succeeded
        ? Optional.of(
            "The subject accepted no spec. One that cannot start rejects them all too, so add a spec with want = \"pass\".")
        : Optional.empty();
  }
}

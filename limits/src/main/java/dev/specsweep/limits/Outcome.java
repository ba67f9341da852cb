package dev.specsweep.limits;

import dev.specsweep.limits.os.Signals;
import java.time.Duration;
import java.util.Optional;

/** How a run ended, and what it used. */
public record Outcome(Ending ending, Usage usage) {
  /** The final accounting: the usage decides, whichever watcher woke first. */
  public static Outcome account(Ending.Status status, Usage usage, Bounds bounds) {
    // The kernel holds RLIMIT_CPU against a count of ticks, which under load runs ahead of the
    // exact time.
    boolean limited = status.isSignal(Signals.XCPU) && bounds.share(Bound.CPU, usage) > 0.5;
    Optional<Bound> over = bounds.firstExceeded(usage);
    Optional<Bound> bound = over.isEmpty() && limited ? Optional.of(Bound.CPU) : over;
    return new Outcome(
        bound.isPresent() ? new Ending.Exceeded(bound.get(), status) : status, usage);
  }

  /** Whether the watcher was suspended for so long that a bound may have gone unseen. */
  public boolean doubtful(Bounds bounds) {
    Duration unwatched = usage.unwatched();
    return !unwatched.isZero()
        && (unwatched.toSeconds() >= 2
            || usage.blocked().plus(unwatched).compareTo(bounds.wall()) > 0);
  }
}

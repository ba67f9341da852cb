package dev.specsweep.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class BlockedClockTest {
  private static final Duration TICK = Duration.ofMillis(50);
  private final BlockedClock clock = new BlockedClock(0);

  private void sample(long millis, boolean asleep, long activity, boolean confirmed) {
    clock.advance(millis * 1_000_000, TICK, asleep, activity, () -> confirmed);
  }

  @Test
  void aTreeThatNeverRanIsBlockedForTheWholeInterval() {
    sample(50, true, 1, true);
    sample(250, true, 1, false);
    assertThat(clock.blocked()).hasMillis(250);
  }

  @Test
  void aLateSampleOfATreeThatRanEarnsOneTick() {
    sample(400, true, 1, true);
    assertThat(clock.blocked()).isEqualTo(TICK);
  }

  @Test
  void aRunnableOrUnconfirmedTreeIsNotBlocked() {
    sample(50, false, 1, true);
    sample(100, true, 2, false);
    assertThat(clock.blocked()).isZero();
  }

  @Test
  void aSuspensionCountsOnNoClock() {
    sample(50, true, 1, true);
    sample(3_600_050, true, 1, true);
    assertThat(clock.blocked()).isEqualTo(TICK);
    assertThat(clock.watched()).isEqualTo(TICK);
    assertThat(clock.unwatched()).hasHours(1);
  }
}

package dev.specsweep.sweep.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryGateTest {
  @Test
  void whileMemoryIsShortOneRunGoesOnAndNoOtherStarts() {
    AtomicBoolean isShort = new AtomicBoolean(true);
    MemoryGate admission = new MemoryGate(isShort::get);
    AtomicInteger waits = new AtomicInteger();
    assertThat(admission.enter(() -> false)).isTrue();
    assertThat(admission.enter(() -> waits.incrementAndGet() > 3)).isFalse();
    isShort.set(false);
    assertThat(admission.enter(() -> false)).isTrue();
  }
}

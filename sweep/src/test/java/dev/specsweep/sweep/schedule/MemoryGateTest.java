package dev.specsweep.sweep.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryGateTest {
  @Test
  void whileMemoryIsShortOneRunGoesOnAndNoOtherStarts() {
    AtomicBoolean isShort = new AtomicBoolean(true);
    MemoryGate gate = new MemoryGate(isShort::get);
    AtomicInteger waits = new AtomicInteger();
    assertThat(gate.enter(() -> false)).isTrue();
    assertThat(gate.enter(() -> waits.incrementAndGet() > 3)).isFalse();
    isShort.set(false);
    assertThat(gate.enter(() -> false)).isTrue();
  }
}

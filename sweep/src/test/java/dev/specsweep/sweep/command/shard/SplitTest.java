package dev.specsweep.sweep.command.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.store.SpecId;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SplitTest {
  @Property(seed = "22")
  void eachSpecIsInExactlyOneShard(
      @ForAll String spec, @ForAll @IntRange(min = 1, max = 20) int count) {
    assertThat(
            IntStream.rangeClosed(1, count)
                .filter(index -> Shard.parse(index + "/" + count).holds(new SpecId(spec)))
                .count())
        .isOne();
  }

  @Test
  void theSplitIsEven() {
    assertThat(
            IntStream.range(0, 4000)
                .filter(i -> new Shard(1, 4).holds(new SpecId(i + ".sh")))
                .count())
        .isBetween(900L, 1100L);
  }
}

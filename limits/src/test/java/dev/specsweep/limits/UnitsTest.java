package dev.specsweep.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.limits.os.Signals;
import java.time.Duration;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource({
    "6G,6GiB",
    "6 GB,6GiB",
    "6gib,6GiB",
    "512MiB,512MiB",
    "1.5G,1536MiB",
    "1024k,1MiB",
    "100,100B",
    "' 2 Mi ',2MiB"
  })
  void sizesReadAsPeopleTypeThem(String typed, String canonical) {
    assertThat(ByteSize.parse(typed)).hasToString(canonical);
  }

  @ParameterizedTest
  @CsvSource({
    "500ms,500ms",
    "2m,120s",
    "25,25s",
    "0.25,250ms",
    "1m30s,90s",
    "1 h,3600s",
    "2 Minutes,120s"
  })
  void timesReadAsPeopleTypeThem(String typed, String canonical) {
    assertThat(Durations.canonical(Durations.parse(typed))).isEqualTo(canonical);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "0", "-1", "1,5", "five", "6 X", "1e9", "1m30", "99999999999999999999"})
  void anythingElseIsRefusedWithAnExampleOrARange(String typed) {
    assertThatThrownBy(() -> ByteSize.parse(typed))
        .hasMessageMatching(".*; (write it like|give a size from).*");
    assertThatThrownBy(() -> Durations.parse(typed))
        .hasMessageMatching(".*; (write it like|give a time from).*");
  }

  @Property(seed = "1")
  void canonicalSpellingsReadBack(
      @ForAll @LongRange(min = 1, max = 3_000_000_000L) long n,
      @ForAll @IntRange(max = 18) int shift) {
    assertThat(ByteSize.parse(new ByteSize(n << shift).toString()).bytes()).isEqualTo(n << shift);
    assertThat(Durations.parse(Durations.canonical(Duration.ofMillis(n)))).hasMillis(n);
  }

  @Test
  void theDefaultBoundsHaveOneSpelling() {
    assertThat(Bounds.DEFAULT)
        .hasToString("cpu=25s wall-ratio=24 memory=6GiB output=16MiB scratch=1GiB");
    assertThat(Bounds.DEFAULT.wall()).hasMinutes(10);
  }

  @ParameterizedTest
  @CsvSource({"24,over the cpu bound", "1,SIGXCPU"})
  void theKernelsCpuLimitIsTheBoundsEvenIfItFiresEarly(int seconds, String ending) {
    Duration cpu = Duration.ofSeconds(seconds);
    Usage usage =
        new Usage(
            cpu,
            Duration.ZERO,
            cpu,
            Duration.ZERO,
            Duration.ZERO,
            ByteSize.ZERO,
            ByteSize.ZERO,
            ByteSize.ZERO);
    assertThat(Outcome.account(new Ending.Signalled(Signals.XCPU), usage, Bounds.DEFAULT).ending())
        .hasToString(ending);
  }

  @Test
  void withSeveralExceededTheFirstInOrderIsNamed() {
    Duration hour = Duration.ofHours(1);
    ByteSize huge = new ByteSize(1L << 40);
    ByteSize none = ByteSize.ZERO;
    Function<Usage, Bound> named = usage -> Bounds.DEFAULT.firstExceeded(usage).orElseThrow();
    assertThat(named.apply(new Usage(hour, hour, hour, hour, hour, huge, huge, huge)))
        .isEqualTo(Bound.MEMORY);
    assertThat(named.apply(new Usage(hour, hour, hour, hour, hour, none, huge, huge)))
        .isEqualTo(Bound.OUTPUT);
    assertThat(named.apply(new Usage(hour, hour, hour, hour, hour, none, none, huge)))
        .isEqualTo(Bound.SCRATCH);
    assertThat(named.apply(new Usage(hour, hour, hour, hour, hour, none, none, none)))
        .isEqualTo(Bound.CPU);
  }
}

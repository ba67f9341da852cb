package dev.specsweep.record.report;

import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Limit;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.RunFigures;
import dev.specsweep.record.store.Header;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out from a sweep's runs how low the limits could be, with every answer kept. */
public final class FittingLimits {
  /** A limit leaves each run so many times what it used, for slower machines and larger specs. */
  private static final int ROOM = 4;

  private final Bounds present;
  private Duration cpu = Duration.ofSeconds(1);
  private long memory = ByteSize.mebibytes(64).bytes();
  private boolean anyStopped;
  private boolean anyBatched;

  /**
   * The header has the present limits. A log of the first releases has none, and gets no proposal.
   */
  FittingLimits(Optional<Header> header) {
    Bounds bounds = new Bounds(Duration.ZERO, 1, ByteSize.ZERO, ByteSize.ZERO, ByteSize.ZERO);
    for (Limit limit : List.of(Limit.CPU, Limit.MEMORY)) {
      Matcher value =
          Pattern.compile("\\b" + limit.key() + "=(\\d+[a-zA-Z]+)")
              .matcher(header.map(it -> it.values(Header.LIMITS).toString()).orElse(""));
      bounds = value.find() ? limit.set(bounds, value.group(1)) : bounds;
    }
    present = bounds;
  }

  void add(Measurement run) {
    RunFigures figures = run.figures();
    anyStopped |= figures.bound() != null;
    anyBatched |= run.batched() != null;
    if (figures.bound() == null) {
      // The wall bound is a multiple of the CPU bound, and seldom less than it.
      cpu =
          Collections.max(
              List.of(
                  cpu, figures.cpu().multipliedBy(ROOM), Duration.ofMillis(figures.blockedMs())));
      memory = Math.max(memory, ROOM * 1024 * figures.peakRssKib());
    }
  }

  /** Whether lower limits could save time, but a batch hides what each of its runs used. */
  public boolean isHiddenByBatches() {
    return anyStopped && anyBatched;
  }

  /**
   * Those that are lower than the present ones, by their keys. There are none if no run was
   * stopped.
   */
  public Map<String, String> proposal() {
    Map<String, String> limits = new TreeMap<>();
    Duration seconds = Duration.ofSeconds((cpu.toMillis() + 999) / 1000);
    ByteSize size = new ByteSize(Long.highestOneBit(memory - 1) << 1);
    if (anyStopped && !anyBatched && seconds.compareTo(present.cpu()) < 0) {
      limits.put(Limit.CPU.key(), Durations.canonical(seconds));
    }
    if (anyStopped && !anyBatched && present.memory().exceeds(size)) {
      limits.put(Limit.MEMORY.key(), size.toString());
    }
    return limits;
  }
}

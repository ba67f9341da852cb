package dev.specsweep.sweep.results;

import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Result;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The few specs that took far longer than the rest in the last whole sweep. They start first, so
 * that none is left running alone at the end. The rest keep their order, and with it their
 * locality.
 */
public final class SlowSpecs {
  private static final int MOST = 256;
  private static final int TIMES_THE_MEAN = 3;
  private static final Duration LEAST = Duration.ofMillis(100);

  private final Map<SpecId, Duration> times = new HashMap<>();
  private Duration total = Duration.ZERO;
  private int count;

  /** The specs in the order in which to start them. */
  static List<SpecId> first(List<StateFolder> states, List<SpecId> specs) {
    List<SpecId> slow =
        states.stream().flatMap(state -> state.recall(StateFolder.Memory.SLOW).stream()).toList();
    if (slow.isEmpty()) {
      return specs;
    }
    Set<SpecId> order = new LinkedHashSet<>(slow);
    order.retainAll(new HashSet<>(specs));
    return Stream.concat(order.stream(), specs.stream().filter(spec -> !order.contains(spec)))
        .toList();
  }

  void note(Result result) {
    Duration time = result.elapsed();
    total = total.plus(time);
    count++;
    if (time.compareTo(LEAST) >= 0) {
      times.put(result.spec(), time);
    }
  }

  void remember(StateFolder state) {
    Duration threshold = total.multipliedBy(TIMES_THE_MEAN).dividedBy(Math.max(1, count));
    state.remember(
        StateFolder.Memory.SLOW,
        times.entrySet().stream()
            .filter(spec -> spec.getValue().compareTo(threshold) >= 0)
            .sorted(Map.Entry.<SpecId, Duration>comparingByValue().reversed())
            .limit(MOST)
            .map(Map.Entry::getKey)
            .toList());
  }
}

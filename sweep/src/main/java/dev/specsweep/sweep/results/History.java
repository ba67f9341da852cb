package dev.specsweep.sweep.results;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.SealedFile;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.schedule.Event;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one subject's sweeps leave for the next, to put its specs in a good order: how long each
 * took, which moved lately, which fail, and which must run alone. Losing it never changes a row.
 */
public final class History {
  private static final int ENTRY = Long.BYTES + Integer.BYTES;
  private static final int MOST_MOVED = 100;
  private static final int RETRIED_ONE_IN = 10;

  private final StateFolder state;
  private final Set<SpecId> writers;

  /** Those that have another row in a batch than alone. */
  private final Set<SpecId> unfit;

  /** By a checksum of the name. */
  private final Map<Long, Integer> micros = new HashMap<>();

  private boolean timesChanged;

  History(StateFolder state) {
    this.state = state;
    this.writers = new TreeSet<>(state.recall(StateFolder.Memory.WRITERS));
    this.unfit = new TreeSet<>(state.recall(StateFolder.Memory.UNFIT_FOR_BATCHES));
    ByteBuffer entries = ByteBuffer.wrap(SealedFile.read(state.times()).orElse(new byte[0]));
    while (entries.remaining() >= ENTRY) {
      micros.put(entries.getLong(), entries.getInt());
    }
  }

  private static long key(SpecId spec) {
    return Checksum.of(OsText.encode(spec.name()));
  }

  /** How long a spec took the last time that its row stayed as it was. */
  Optional<Duration> usualTime(SpecId spec) {
    return Optional.ofNullable(micros.isEmpty() ? null : micros.get(key(spec)))
        .map(time -> Duration.ofNanos(1000L * time));
  }

  /**
   * A job as it should be run: one that wrote to the shared tree, or used a fixed port or temp
   * file, would only spoil its neighbours.
   */
  Job applyTo(Job job) {
    if (writers.contains(job.id())) {
      return job.alone();
    }
    // What made it unfit may have been mended, so now and then it gets another chance.
    if (unfit.contains(job.id())
        && job.shortCuts().batches().isPresent()
        && ThreadLocalRandom.current().nextInt(RETRIED_ONE_IN) > 0) {
      return job.using(job.shortCuts().unbatched());
    }
    return job;
  }

  void note(Event.Finished finished, boolean moved) {
    Attempt attempt = finished.attempt();
    SpecId spec = attempt.job().id();
    if (finished.shortCut() == Event.ShortCut.UNFIT_FOR_BATCHES) {
      unfit.add(spec);
    } else if (attempt.usedABatch()) {
      unfit.remove(spec);
      return; // A batch tells nothing of one spec's time.
    }
    int time = (int) Math.min(Integer.MAX_VALUE, finished.result().elapsed().toNanos() / 1000);
    micros.merge(key(spec), time, (usual, now) -> moved ? usual : now);
    timesChanged = true;
    if (attempt.usedCommons()) {
      writers.add(spec);
    } else if (writers.contains(spec) && attempt.runs().stream().allMatch(RunResult::isOwn)) {

      writers.remove(spec);
    }
  }

  /** Forgets the specs that are gone. */
  void retain(List<SpecId> suite) {
    if (micros.size() > suite.size()) {
      micros.keySet().retainAll(suite.stream().map(History::key).collect(Collectors.toSet()));
    }
  }

  /** The latest first. */
  List<SpecId> moved() {
    return state.recall(StateFolder.Memory.MOVED);
  }

  /**
   * Only the first few moves of one sweep are kept, so that one broken build does not push out all
   * the rest.
   */
  void save(Stream<SpecId> moved) {
    state.remember(StateFolder.Memory.WRITERS, List.copyOf(writers));
    state.remember(StateFolder.Memory.UNFIT_FOR_BATCHES, List.copyOf(unfit));
    state.remember(
        StateFolder.Memory.MOVED,
        Stream.concat(moved.distinct().limit(MOST_MOVED / 4), moved().stream())
            .distinct()
            .limit(MOST_MOVED)
            .toList());
    if (timesChanged) {
      ByteBuffer entries = ByteBuffer.allocate(micros.size() * ENTRY);
      micros.forEach((key, time) -> entries.putLong(key).putInt(time));
      try {
        SealedFile.write(state.times(), entries.array());
      } catch (Fault e) {
        // Another sweep is writing the same, and without the times only the order is worse.
      }
    }
  }

  /** The specs that failed the last check that ran them, and have not been recorded since. */
  public static List<SpecId> failed(StateFolder state) {
    return state.recall(StateFolder.Memory.FAILED);
  }

  /** Replaces what is known of the specs that were checked or recorded. */
  public static void noteFailed(StateFolder state, Predicate<SpecId> settled, List<SpecId> failed) {
    state.remember(
        StateFolder.Memory.FAILED,
        Stream.concat(failed(state).stream().filter(settled.negate()), failed.stream())
            .distinct()
            .sorted()
            .toList());
  }
}

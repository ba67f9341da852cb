package dev.specsweep.sweep.results;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.SealedFile;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Result;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * How long each spec took the last time that its row stayed as it was. It is kept by a hash of the
 * name.
 */
final class UsualTimes {
  private static final int ENTRY = Long.BYTES + Integer.BYTES;

  private final Path file;
  private final Map<Long, Integer> micros = new ConcurrentHashMap<>();
  private volatile boolean changed;

  UsualTimes(StateFolder state) {
    this.file = state.times();
    ByteBuffer entries = ByteBuffer.wrap(SealedFile.read(file).orElse(new byte[0]));
    while (entries.remaining() >= ENTRY) {
      micros.put(entries.getLong(), entries.getInt());
    }
  }

  private static long key(SpecId spec) {
    return Checksum.of(OsText.encode(spec.name()));
  }

  Optional<Duration> of(SpecId spec) {
    return Optional.ofNullable(micros.get(key(spec))).map(time -> Duration.ofNanos(1000L * time));
  }

  void note(Result result) {
    micros.put(
        key(result.spec()), (int) Math.min(Integer.MAX_VALUE, result.elapsed().toNanos() / 1000));
    changed = true;
  }

  /** Forgets the specs that are gone. */
  void retain(List<SpecId> suite) {
    if (micros.size() > suite.size()) {
      micros.keySet().retainAll(suite.stream().map(UsualTimes::key).collect(Collectors.toSet()));
    }
  }

  void save() {
    if (changed) {
      ByteBuffer entries = ByteBuffer.allocate(micros.size() * ENTRY);
      micros.forEach((key, time) -> entries.putLong(key).putInt(time));
      try {
        SealedFile.write(file, entries.array());
      } catch (Fault e) {
        // Without the times, only the order and the progress line are worse.
      }
    }
  }
}

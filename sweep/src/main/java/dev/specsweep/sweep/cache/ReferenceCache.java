package dev.specsweep.sweep.cache;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.record.files.SealedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Answers on disk. All that one sweep's answers have in common names a folder, their generation,
 * and the oldest generations go when the whole grows too large.
 */
public final class ReferenceCache implements AutoCloseable {
  public static final ByteSize LARGEST = ByteSize.mebibytes(512);

  private static final int LARGEST_ANSWER = 4 << 20;
  private static final int BLOCK = 4096;

  private final Path generation;
  private final long room;
  private long stored;

  /** Opens one generation of the cache in a folder. */
  public ReferenceCache(Path folder, String generation, ByteSize largest) {
    this.generation = Folders.create(folder.resolve(generation));
    this.room = largest.bytes();
  }

  /** The answer under a key. One that is damaged, or that lies under another's name, is missing. */
  public Optional<CachedRun> get(String key) {
    return SealedFile.read(generation.resolve(key)).map(CachedRun::decode);
  }

  /** Stores an answer, if there is room. A cache that cannot be written costs only time. */
  public void put(String key, CachedRun answer) {

    try {
      if (answer.isStorable()
          && answer.size() <= LARGEST_ANSWER
          && stored + onDisk(answer.size()) <= room) {
        stored += onDisk(answer.size());
        SealedFile.write(generation.resolve(key), answer.encode());

      } else {
        Folders.delete(generation.resolve(key));
      }
    } catch (Fault e) {
      stored = room + 1;
    }
  }

  /** Forgets every answer. */
  public void clear() {
    try {
      Folders.list(generation).forEach(Folders::delete);
    } catch (NoSuchFileException e) {
      // Another sweep has pruned them.
    } catch (IOException e) {
      throw Fault.io("empty", generation, e);
    }
  }

  private static long onDisk(long bytes) {
    return (bytes / BLOCK + 1) * BLOCK;
  }

  /** Marks this generation as the newest, and if it grew, prunes the cache to its size. */
  @Override
  public void close() {
    try {
      Files.setLastModifiedTime(generation, FileTime.from(Instant.now()));
      if (stored > 0) {
        prune();
      }
    } catch (IOException | Fault e) {
      // Another sweep is pruning too.
    }
  }

  private void prune() throws IOException {
    Map<Path, FileTime> used = new HashMap<>();
    for (Path folder : Folders.list(requireNonNull(generation.getParent()))) {
      used.put(folder, Files.getLastModifiedTime(folder));
    }
    long total = 0;
    for (Map.Entry<Path, FileTime> folder :
        used.entrySet().stream()
            .sorted(Map.Entry.<Path, FileTime>comparingByValue().reversed())
            .toList()) {
      if (total > room) {
        Folders.delete(folder.getKey());
        continue;
      }
      for (Path entry : Folders.list(folder.getKey())) {
        total += onDisk(Files.size(entry));
        if (total > room) {
          Files.delete(entry);
        }
      }
    }
  }
}

package dev.specsweep.sweep.testbed.tree;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.SealedFile;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Which copies in a kept tree are still true. A copy is, while both it and its original have the
 * stamps that they had when it was made. An index that is missing or damaged only costs a copy.
 */
public final class TreeIndex {
  /**
   * An edit within one tick of a file system's clock, which can be two seconds, leaves a stamp as
   * it was.
   */
  private static final Duration SETTLED = Duration.ofSeconds(2);

  public static final int STAMP_BYTES = 5 * Long.BYTES;

  private final Path file;
  private final Predicate<FileStamp> isSettled;
  private final Map<Long, Long> before = new HashMap<>();
  private final ByteArrayOutputStream after = new ByteArrayOutputStream();
  private boolean grew;

  /** Reads an index, for use with originals that were listed at a time. */
  TreeIndex(Path file, Instant listed) {
    this.file = file;
    this.isSettled = settledAt(listed);
    ByteBuffer pairs = ByteBuffer.wrap(SealedFile.read(file).orElse(new byte[0]));
    while (pairs.remaining() >= 2 * Long.BYTES) {
      before.put(pairs.getLong(), pairs.getLong());
    }
  }

  private static long key(FileStamp original, FileStamp copy) {
    return Checksum.of(put(copy, put(original, ByteBuffer.allocate(2 * STAMP_BYTES))).array());
  }

  public static ByteBuffer put(FileStamp stamp, ByteBuffer into) {
    return into.putLong(stamp.mode())
        .putLong(stamp.size())
        .putLong(stamp.inode())
        .putLong(stamp.modifiedNanos())
        .putLong(stamp.changedNanos());
  }

  /** Whether a stamp that was listed at a time is sure to change with any later edit. */
  public static Predicate<FileStamp> settledAt(Instant listed) {
    long limit = TimeUnit.MILLISECONDS.toNanos(listed.minus(SETTLED).toEpochMilli());
    return stamp -> stamp.changedNanos() < limit;
  }

  /** The checksum of a copy that is still true. */
  Optional<String> vouch(FileStamp original, FileStamp copy) {
    long key = key(original, copy);
    Optional<Long> checksum = Optional.ofNullable(before.get(key));
    checksum.ifPresent(value -> add(key, value));
    return checksum.map(Long::toHexString);
  }

  /** Notes a new copy. */
  void note(FileStamp original, FileStamp copy, String checksum) {
    if (isSettled.test(original)) {
      add(key(original, copy), Long.parseUnsignedLong(checksum, 16));
      grew = true;
    }
  }

  private void add(long key, long checksum) {
    after.writeBytes(ByteBuffer.allocate(2 * Long.BYTES).putLong(key).putLong(checksum).array());
  }

  void save() {
    if (grew) {
      SealedFile.write(file, after.toByteArray());
    }
  }
}

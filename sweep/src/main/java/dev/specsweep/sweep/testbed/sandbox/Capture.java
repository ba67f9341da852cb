package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Collects one stream of a run. A long one goes to a file, so that a flood costs no memory. */
public final class Capture extends OutputStream {
  private static final int IN_MEMORY = 256 << 10;
  private static final AtomicLong FILES = new AtomicLong();

  private final Optional<Path> spillFolder;
  private byte[] start = new byte[0];
  private int length;
  private @Nullable FileChannel rest;

  /** A capture that keeps everything in memory. */
  public Capture() {
    this.spillFolder = Optional.empty();
  }

  /** A capture that may put a nameless file in a folder. It must be closed. */
  public Capture(Path spillFolder) {
    this.spillFolder = Optional.of(spillFolder);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    if (rest == null && spillFolder.isPresent() && length + count > IN_MEMORY) {
      Path file = Folders.create(spillFolder.get()).resolve("output-" + FILES.incrementAndGet());
      rest =
          FileChannel.open(
              file,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    if (rest == null) {
      start =
          length + count > start.length
              ? Arrays.copyOf(start, Math.max(length + count, 2 * length))
              : start;
      System.arraycopy(bytes, offset, start, length, count);
      length += count;
      return;
    }
    for (ByteBuffer pending = ByteBuffer.wrap(bytes, offset, count); pending.hasRemaining(); ) {
      rest.write(pending);
    }
  }

  /** The first bytes, as {@link OsText}. */
  public String text(int most) {
    if (rest == null || most <= length) {
      return OsText.decode(start, Math.min(length, most));
    }
    try {
      byte[] all = Arrays.copyOf(start, (int) Math.min(most, length + rest.size()));
      // In pieces, since the JDK keeps a native buffer as large as the largest read.
      for (int at = length; at < all.length; ) {
        at +=
            rest.read(ByteBuffer.wrap(all, at, Math.min(IN_MEMORY, all.length - at)), at - length);
      }
      return OsText.decode(all);
    } catch (IOException e) {
      throw Fault.io("read a run's output from", spillFolder.orElseThrow(), e);
    }
  }

  public long size() {
    try {
      return length + (rest == null ? 0 : rest.size());
    } catch (IOException e) {
      throw Fault.io("read a run's output from", spillFolder.orElseThrow(), e);
    }
  }

  public String text() {
    return text(Integer.MAX_VALUE);
  }

  @Override
  public void close() {
    try {
      if (rest != null) {
        rest.close();
      }
    } catch (IOException e) {
      // The file has no name, and nothing more will be read from it.
    }
  }
}

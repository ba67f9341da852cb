package dev.specsweep.record.files;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** A binary file that is either whole or missing: it ends in a checksum of its name and content. */
public final class SealedFile {
  private static final int LARGEST = 256 << 20;

  private SealedFile() {}

  private static long seal(Path file, byte[] content) {
    return Checksum.of(content) + Checksum.of(OsText.encode(String.valueOf(file.getFileName())));
  }

  /** The content; empty if the file is missing, unreadable or damaged. */
  public static Optional<byte[]> read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST);
      int length = bytes.length - Long.BYTES;
      return length < 0
          ? Optional.empty()
          : Optional.of(Arrays.copyOf(bytes, length))
              .filter(content -> seal(file, content) == ByteBuffer.wrap(bytes).getLong(length));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Writes in place. A reader that comes too early, or after a crash, finds the file damaged. */
  public static void write(Path file, byte[] content) {
    Folders.writeForAll(
        file,
        ByteBuffer.allocate(content.length + Long.BYTES)
            .put(content)
            .putLong(seal(file, content))
            .array());
  }
}

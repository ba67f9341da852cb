package dev.specsweep.record.files;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Tells a changed file from an unchanged one at the speed of reading it: two CRCs with different
 * polynomials, 64 bits in all. It notices accidents, not forgeries.
 */
public final class Checksum {
  private Checksum() {}

  public static long of(Path file) throws IOException {
    return copy(file, OutputStream.nullOutputStream());
  }

  /** A digest of a file, or of the names and contents of all that is below a folder. */
  public static String ofAll(Path path) {
    Digest digest = new Digest();
    try {
      if (!Files.isDirectory(path)) {
        return Long.toHexString(of(path));
      }
      for (Path entry : Folders.list(path)) {
        digest.add(OsText.of(path.relativize(entry)));
        digest.add(
            Files.isSymbolicLink(entry) && !Files.isRegularFile(entry)
                ? OsText.of(Files.readSymbolicLink(entry))
                : Folders.attributes(entry).isOther() ? "" : ofAll(entry));
      }
    } catch (IOException e) {
      throw Fault.io("read", path, e);
    }
    return digest.hex();
  }

  public static long of(byte[] bytes) {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(bytes);
    second.update(bytes);
    return join(first, second);
  }

  private static long join(CRC32 first, CRC32C second) {
    return (first.getValue() << 32) | second.getValue();
  }

  /** Copies a file to a stream, and gives the checksum of what was copied. */
  public static long copy(Path file, OutputStream to) throws IOException {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    byte[] buffer = new byte[8192];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count; (count = in.read(buffer)) > 0; ) {
        first.update(buffer, 0, count);
        second.update(buffer, 0, count);
        to.write(buffer, 0, count);
        buffer = count == buffer.length && count < (1 << 18) ? new byte[4 * count] : buffer;
      }
    }
    return join(first, second);
  }
}

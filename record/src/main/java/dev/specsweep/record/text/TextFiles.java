package dev.specsweep.record.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Text files as people's editors save them, and as a crash must not leave them. */
public final class TextFiles {
  private TextFiles() {}

  /**
   * Reads a file as {@link #decode} does.
   *
   * @param name what messages call it
   */
  public static String read(Path file, String name, ByteSize most) {
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
        byte[] bytes = Files.size(file) > most.bytes() ? null : readAtMost(file, most);
        if (bytes == null || bytes.length > most.bytes()) {
          throw new Fault(
              name
                  + ": the file is over the limit of "
                  + most
                  + "; check that it is the right one");
        }
        return decode(bytes);
      }
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
    throw new Fault(name + " is a folder; name a file");
  }

  private static byte[] readAtMost(Path file, ByteSize most) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(Math.toIntExact(most.bytes() + 1));
    }
  }

  /** UTF-8 as {@link OsText}, or UTF-16 where the first bytes show it; in both, less the BOM. */
  public static String decode(byte[] bytes) {
    String text =
        utf16(bytes)
            .map(charset -> new String(bytes, charset))
            .orElseGet(() -> OsText.decode(bytes));
    return !text.isEmpty() && text.charAt(0) == 0xfeff ? text.substring(1) : text;
  }

  private static Optional<Charset> utf16(byte[] bytes) {
    if (bytes.length < 2) {
      return Optional.empty();
    }
    int start = (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    if (start == 0xfffe || start == 0xfeff) {
      return Optional.of(start == 0xfffe ? UTF_16LE : UTF_16BE);
    }
    // Without a BOM, the zero bytes of ASCII characters all fall on one side.
    int[] zeros = new int[2];
    int length = Math.min(bytes.length, 256);
    for (int i = 0; i < length; i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    boolean oneSided = Math.min(zeros[0], zeros[1]) == 0 && zeros[0] + zeros[1] > length / 4;
    return oneSided && bytes.length % 2 == 0
        ? Optional.of(zeros[1] > 0 ? UTF_16LE : UTF_16BE)
        : Optional.empty();
  }

  /** A file's exact bytes, as {@link OsText}. */
  public static String bytes(Path file) {
    try {
      return OsText.decode(Files.readAllBytes(file));
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  /** Writes a file in place, for one that may be a device or a pipe. */
  public static void write(Path file, String text) {
    try {
      Files.write(file, OsText.encode(text));
    } catch (IOException e) {
      throw Fault.io("write", file, e);
    }
  }

  /** Whether a file exists and has exactly this text. */
  public static boolean holds(Path file, String text) {
    try {
      return Files.isRegularFile(file)
          && Arrays.equals(Files.readAllBytes(file), OsText.encode(text));
    } catch (IOException e) {
      return false;
    }
  }

  /** Makes a file have a text, or with none not exist, and says whether that changed anything. */
  public static boolean bring(Path file, Optional<String> text) {
    if (text.isEmpty()) {
      try {
        return Files.deleteIfExists(file);
      } catch (IOException e) {
        throw Fault.io("delete", file, e);
      }
    }
    boolean stale = !holds(file, text.get());
    replace(file, text.get());
    return stale;
  }

  /** Replaces one file atomically. */
  public static void replace(Path file, String text) {
    replace(Map.of(file, text));
  }

  /**
   * Replaces files, each atomically, in the map's order. All are on disk under other names before
   * the first is replaced, so a full disk changes none. One that already has its text is left
   * alone.
   */
  public static void replace(Map<Path, String> files) {
    List<Path> changed = new ArrayList<>();
    Path current = Path.of("");
    try {
      for (Map.Entry<Path, String> file : files.entrySet()) {
        current = file.getKey();
        if (!holds(current, file.getValue())) {
          changed.add(current);
          writeThrough(draftOf(current), OsText.encode(file.getValue()));
        }
      }
      for (Path file : changed) {
        current = file;
        Files.move(draftOf(file), file, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      changed.forEach(TextFiles::discardDraft);
      throw Fault.io("write", current, e);
    }
  }

  private static void writeThrough(Path file, byte[] bytes) throws IOException {
    Files.deleteIfExists(file);
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        channel.write(rest);
      }
      channel.force(true);
    }
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling(
        OsText.path("." + OsText.of(requireNonNull(file.getFileName())) + ".new"));
  }

  /** Removes what a replacement that was killed has left. */
  public static void discardDraft(Path file) {
    try {
      Files.deleteIfExists(draftOf(file));
    } catch (IOException e) {
      // The next replacement reports it.
    }
  }
}

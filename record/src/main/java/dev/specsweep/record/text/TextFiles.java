package dev.specsweep.record.text;

import static java.util.Objects.requireNonNull;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import dev.specsweep.classifier.text.Encodings;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.commons.io.input.BOMInputStream;

/** Text files as people's editors save them, and as a crash must not leave them. */
public final class TextFiles {
  /** What to do about a file in UTF-16 or UTF-32 without a byte-order mark. */
  public static final String UNMARKED =
      "UTF-16 needs a byte-order mark, as does UTF-32; save the file with one, or as UTF-8";

  private TextFiles() {}

  /**
   * Reads a file as {@link #decode} does.
   *
   * @param name what messages call it
   */
  public static String read(Path file, String name, ByteSize most) {
    return decode(readAtMost(file, name, most));
  }

  public static byte[] readAtMost(Path file, String name, ByteSize most) {
    if (Files.isDirectory(file)) {
      throw new Fault(name + " is a folder; name a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes =
          Files.size(file) > most.bytes() ? null : in.readNBytes(Math.toIntExact(most.bytes() + 1));
      if (bytes == null || bytes.length > most.bytes()) {
        throw new Fault(
            name + ": the file is over the limit of " + most + "; check that it is the right one");
      }
      return bytes;
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  /**
   * The text after a byte-order mark: UTF-16 or UTF-32 if the mark says so, and else UTF-8 as
   * {@link OsText}.
   */
  public static String decode(byte[] bytes) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
            .get()) {
      return in.hasBOM() && !in.hasBOM(UTF_8)
          ? new String(in.readAllBytes(), in.getBOMCharsetName())
          : OsText.decode(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Decodes a file whose meaning lies in the lines that pass a test. It is refused if another
   * encoding shows more of those, since it would seem to say less than it does. Zero bytes alone
   * are no reason: a spec may be a test of them.
   *
   * @param bytes as {@link OsText}
   * @param what the lines are called
   */
  public static String decode(String bytes, String name, String what, Predicate<String> test) {
    String text = decode(OsText.encode(bytes));
    if (text.indexOf('\0') >= 0 || (!text.equals(bytes) && Lines.of(text).noneMatch(test))) {
      ToLongFunction<String> count =
          some -> Lines.of(some.replace("\ufeff", "")).filter(test).count();
      Optional<String> other =
          Encodings.showing(bytes, some -> count.applyAsLong(some) > count.applyAsLong(text));
      if (other.isPresent()) {
        throw new Fault(
            name
                + ": the byte-order mark is missing or wrong, which hides the "
                + what
                + " in "
                + other.get()
                + "; save the file as UTF-8");
      }
    }
    return text;
  }

  /** Refuses a text that is full of zero bytes, which is what UTF-16 without a mark decodes to. */
  public static String withoutZeros(String text, String name) {
    if (text.chars().filter(c -> c == 0).count() > text.length() / 4) {
      throw new Fault(name + ": the file holds zero bytes; " + UNMARKED);
    }
    return text;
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

  /** Whether two files exist and have the same bytes. */
  public static boolean areSame(Path one, Path other) {
    try {
      return Files.isRegularFile(one)
          && Files.isRegularFile(other)
          && Files.mismatch(one, other) < 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** Replaces one file atomically. */
  public static void replace(Path file, String text) {
    replace(Map.of(file, text));
  }

  /** Replaces several, in the map's order. */
  public static void replace(Map<Path, String> files) {
    replace(files.keySet(), file -> Optional.ofNullable(files.get(file)));
  }

  /**
   * Replaces files, each atomically, and deletes those that get no text. All texts are on disk
   * under other names before the first file changes, so a full disk changes none. One that already
   * has its text is left alone.
   */
  public static void replace(Collection<Path> files, Function<Path, Optional<String>> textOf) {
    List<Path> changed = new ArrayList<>();
    List<Path> needless = new ArrayList<>();
    Path current = Path.of("");
    try {
      for (Path file : files) {
        current = file;
        Optional<String> text = textOf.apply(file);
        if (text.isEmpty()) {
          needless.add(file);
        } else if (!holds(file, text.get())) {
          changed.add(file);
          writeThrough(draftOf(file), OsText.encode(text.get()));
        }
      }
      for (Path file : changed) {
        current = file;
        Files.move(draftOf(file), file, StandardCopyOption.ATOMIC_MOVE);
      }
      for (Path file : needless) {
        current = file;
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw Fault.io("write", current, e);
    } finally {
      changed.forEach(TextFiles::discardDraft);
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

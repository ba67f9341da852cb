package dev.specsweep.limits.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;

/**
 * The system's byte strings as Java strings, without loss and whatever the locale. Valid UTF-8 is
 * decoded, and any other byte NN becomes the lone surrogate U+DCNN, as in Python's PEP 383.
 */
public final class OsText {
  /** The order of the bytes, which is not the order of Java's chars. */
  public static final Comparator<String> BYTE_ORDER = OsText::compare;

  private static final int RAW = 0xDC00;

  private OsText() {}

  public static String decode(byte[] bytes) {
    return decode(bytes, bytes.length);
  }

  /** Decodes the first {@code length} bytes. */
  public static String decode(byte[] bytes, int length) {
    String plain = new String(bytes, 0, length, UTF_8);
    if (plain.indexOf(0xFFFD) < 0) {
      return plain;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
    CharBuffer out = CharBuffer.allocate(length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (RAW | (in.get() & 0xff)));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    byte[] plain = text.getBytes(UTF_8);
    // The JDK writes a question mark for a lone surrogate.
    for (byte value : plain) {
      if (value == '?') {
        return encodeRaw(text, plain);
      }
    }
    return plain;
  }

  private static byte[] encodeRaw(String text, byte[] plain) {
    ByteArrayOutputStream out = null;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isRawByte(c) && (i == 0 || !Character.isHighSurrogate(text.charAt(i - 1)))) {
        out = out == null ? new ByteArrayOutputStream(text.length()) : out;
        out.writeBytes(text.substring(start, i).getBytes(UTF_8));
        out.write(c);
        start = i + 1;
      }
    }
    if (out == null) {
      return plain;
    }
    out.writeBytes(text.substring(start).getBytes(UTF_8));
    return out.toByteArray();
  }

  /** Whether a code point stands for a byte that was not valid UTF-8. */
  public static boolean isRawByte(int codePoint) {
    return codePoint >= RAW + 0x80 && codePoint <= RAW + 0xff;
  }

  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  /**
   * What names have in common that differ only in case, or in how their accents are encoded. They
   * are one name to macOS's usual file system.
   */
  public static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFD)
        .toLowerCase(Locale.ROOT)
        .toUpperCase(Locale.ROOT);
  }

  /**
   * A path's exact name. {@code Path.toString} loses bytes, and on macOS Java 17 composes accents
   * there and takes them apart in {@code Path.of}. A path's URI keeps the bytes both ways.
   */
  public static String of(Path path) {
    String plain = path.toString();
    if (isAscii(plain)) {
      return plain;
    }
    String raw = Path.of("/").resolve(path).toUri().getRawPath();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int end = raw.endsWith("/") ? raw.length() - 1 : raw.length();
    for (int i = path.isAbsolute() ? 0 : 1; i < end; i += raw.charAt(i) == '%' ? 3 : 1) {
      bytes.write(
          raw.charAt(i) == '%' ? HexFormat.fromHexDigits(raw, i + 1, i + 3) : raw.charAt(i));
    }
    return decode(bytes.toByteArray());
  }

  /** The path with exactly this name. */
  public static Path path(String name) {
    if (isAscii(name)) {
      return Path.of(name);
    }
    Path path = Path.of(name.startsWith("/") ? "/" : "");
    for (String part : name.split("/", -1)) {
      path = path.resolve(isAscii(part) ? Path.of(part) : fileName(part));
    }
    return path;
  }

  private static Path fileName(String name) {
    String escaped = HexFormat.of().withPrefix("%").formatHex(encode(name));
    return requireNonNull(Path.of(URI.create("file:///" + escaped)).getFileName());
  }

  /** Resolves a name against a folder. */
  public static Path resolve(Path folder, String name) {
    return folder.resolve(path(name));
  }

  private static int compare(String a, String b) {
    // Two chars that order otherwise than their bytes lie further apart than this.
    int plain = a.compareTo(b);
    if (Math.abs(plain) <= 0x80) {
      return plain;
    }
    for (int i = 0, shorter = Math.min(a.length(), b.length()); i < shorter; i++) {
      char x = a.charAt(i);
      char y = b.charAt(i);
      if (x != y) {
        return x < 0x80 || y < 0x80 ? x - y : Arrays.compareUnsigned(encode(a), encode(b));
      }
    }
    return a.length() - b.length();
  }

  /** A text as the C library takes it. */
  public static byte[] terminated(String text) {
    return encode(text + "\0");
  }
}

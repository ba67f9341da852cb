package dev.specsweep.classifier.text;

import dev.specsweep.limits.os.OsText;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** The record's escapes, which make any bytes one printable field that no spreadsheet evaluates. */
public final class Escapes {
  private static final String SPECIAL_FIRST = "#=+-@\"";
  private static final String NAMED = "\\\t\n\r";
  private static final String NAMES = "\\tnr";

  private Escapes() {}

  /** Escapes a whole field. */
  public static String field(String text) {
    return !text.isEmpty() && SPECIAL_FIRST.indexOf(text.charAt(0)) >= 0
        ? hex(text.charAt(0)) + escape(text.substring(1))
        : escape(text);
  }

  /** Escapes text that does not begin a field. */
  public static String escape(String text) {
    return escape(text, NAMED);
  }

  /** Makes a line harmless on a terminal. Tabs and backslashes stay, so it cannot be read back. */
  public static String printable(String line) {
    return escape(line, "\n\r");
  }

  private static String escape(String text, String named) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (named.indexOf(c) >= 0) {
        out.append('\\').append(NAMES.charAt(NAMED.indexOf(c)));
      } else if (c != '\t' && isUnprintable(c)) {
        out.append(hex(c));
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '\\') {
        return false;
      }
    }
    return true;
  }

  /** A fixed list, since the JDK's own tables change with its version, and the record must not. */
  private static boolean isUnprintable(int c) {
    return c < 0x20
        || (c >= 0x7f && c <= 0x9f)
        || (c >= 0x2028 && c <= 0x202e) // Line separators, and overrides of direction.
        || (c >= 0x2066 && c <= 0x2069)
        || (c >= 0xd800 && c <= 0xdfff)
        || c == 0xfeff
        || c == 0xfffe
        || c == 0xffff;
  }

  private static String hex(int c) {
    return HexFormat.of().withPrefix("\\x").formatHex(OsText.encode(Character.toString(c)));
  }

  /**
   * Reads escaped text back.
   *
   * @throws IllegalArgumentException at a backslash that begins no escape
   */
  public static String unescape(String field) {
    if (field.indexOf('\\') < 0) {
      return field;
    }
    byte[] in = OsText.encode(field);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < in.length; i++) {
      int next = i + 1 < in.length ? in[i + 1] : 0;
      if (in[i] != '\\') {
        out.write(in[i]);
      } else if (NAMES.indexOf(next) >= 0) {
        out.write(NAMED.charAt(NAMES.indexOf(next)));
        i++;
      } else if (next == 'x'
          && i + 3 < in.length
          && HexFormat.isHexDigit(in[i + 2])
          && HexFormat.isHexDigit(in[i + 3])) {
        out.write(HexFormat.fromHexDigit(in[i + 2]) << 4 | HexFormat.fromHexDigit(in[i + 3]));
        i += 3;
      } else {
        throw new IllegalArgumentException("a backslash begins no escape");
      }
    }
    return OsText.decode(out.toByteArray());
  }

  /** The number of characters in a text once it is escaped. */
  public static int width(String text) {
    String escaped = escape(text);
    return escaped.codePointCount(0, escaped.length());
  }

  /** Cuts a text so that, escaped, it has at most so many characters, closing dots included. */
  public static String clip(String text, int most) {
    int width = 0;
    int cut = 0;
    for (int i = 0; i < text.length(); ) {
      int next = text.offsetByCodePoints(i, 1);
      width += width(text.substring(i, next));
      if (width > most) {
        return text.substring(0, cut) + "...";
      }
      cut = width <= most - 3 ? next : cut;
      i = next;
    }
    return text;
  }
}

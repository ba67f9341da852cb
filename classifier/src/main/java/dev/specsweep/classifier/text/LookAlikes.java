package dev.specsweep.classifier.text;

import dev.specsweep.limits.os.OsText;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Spells out, as in {@code <U+00A0>}, the characters by which two lines differ unseen. */
public final class LookAlikes {
  /**
   * Fixed ranges, since the JDK's tables change with its version: spaces, invisible marks, dashes,
   * quotes and wide forms.
   */
  private static final int[] DOUBTFUL = {
    0xa0, 0xa0, 0xad, 0xad, 0xb4, 0xb5, 0xd7, 0xd7, 0x2b9, 0x2bf, 0x300, 0x36f, 0x37e, 0x37e,
    0x115f, 0x1160, 0x1680, 0x1680, 0x180e, 0x180e, 0x2000, 0x2027, 0x202f, 0x206f, 0x2212, 0x2217,
    0x3000, 0x3000, 0x3164, 0x3164, 0xfe00, 0xfe0f, 0xff01, 0xff5e, 0x1d400, 0x1d7ff, 0xe0000,
    0xe01ef
  };

  private LookAlikes() {}

  /**
   * A line, with what could be taken for the other's spelt out in the stretch where they differ.
   */
  public static String escape(String line, String other) {
    if (OsText.isAscii(line)) {
      return line;
    }
    int[] own = line.codePoints().toArray();
    int[] theirs = other.codePoints().toArray();
    int start = Arrays.mismatch(own, theirs);
    if (start < 0) {
      return line;
    }
    int tail = 0;
    while (tail < Math.min(own.length, theirs.length) - start
        && own[own.length - 1 - tail] == theirs[theirs.length - 1 - tail]) {
      tail++;
    }

    String against = new String(theirs, start, theirs.length - tail - start);
    boolean oneText =
        Normalizer.normalize(line, Normalizer.Form.NFKC)
            .equals(Normalizer.normalize(other, Normalizer.Form.NFKC));
    // Greek and Cyrillic letters pass for Latin ones, and for each other, only letter for letter.
    boolean letterForLetter = own.length == theirs.length;
    StringBuilder out = new StringBuilder(new String(own, 0, start));
    for (int i = start; i < own.length - tail; i++) {
      int c = own[i];
      boolean alike =
          oneText
              ? against.indexOf(c) < 0
              : isDoubtful(c)
                  || (letterForLetter
                      && script(c) > 1
                      && script(theirs[i]) > 0
                      && script(theirs[i]) != script(c));
      if (alike && c >= 0xa0 && !OsText.isRawByte(c)) {
        out.append(String.format(Locale.ROOT, "<U+%04X>", c));
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.append(new String(own, own.length - tail, tail)).toString();
  }

  private static boolean isDoubtful(int c) {
    return IntStream.range(0, DOUBTFUL.length / 2)
        .anyMatch(i -> DOUBTFUL[2 * i] <= c && c <= DOUBTFUL[2 * i + 1]);
  }

  /** 1 for Latin, 2 for Greek, 3 for Cyrillic, and otherwise 0. */
  private static int script(int c) {
    return c < 0x250 ? 1 : c < 0x370 || c > 0x52f ? 0 : c < 0x400 ? 2 : 3;
  }
}

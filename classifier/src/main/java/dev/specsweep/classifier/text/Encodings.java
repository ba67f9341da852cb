package dev.specsweep.classifier.text;

import dev.specsweep.limits.os.OsText;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Names the encoding of bytes that were not read in it, for a message. It decodes for no one. */
public final class Encodings {
  private Encodings() {}

  /** The encoding in which some bytes, given as {@link OsText}, pass a test that they failed. */
  public static Optional<String> showing(String bytes, Predicate<String> test) {
    if (bytes.indexOf('\0') < 0 && (bytes.isEmpty() || !OsText.isRawByte(bytes.charAt(0)))) {
      return Optional.empty();
    }
    byte[] raw = OsText.encode(bytes);
    return Stream.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
        .filter(name -> test.test(new String(raw, Charset.forName(name))))
        .findFirst();
  }

  /** Which UTF-16 or UTF-32 some bytes are, if they are plainly text in one. */
  public static Optional<String> wide(String bytes) {
    return showing(
        bytes,
        text ->
            text.chars().noneMatch(c -> c == 0 || c == 0xfffd)
                && (text.startsWith("\ufeff")
                    || text.endsWith("\n")
                    || text.chars().allMatch(c -> c < 0x80)));
  }
}

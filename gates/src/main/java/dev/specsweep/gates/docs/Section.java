package dev.specsweep.gates.docs;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** A heading, with its title as plain text. */
record Section(int line, int level, String title) {
  private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\x{fe0f}]");

  /** The title without its case, spacing and Unicode form. */
  String key() {
    String folded =
        Normalizer.normalize(title, Normalizer.Form.NFKC)
            .toUpperCase(Locale.ROOT)
            .toLowerCase(Locale.ROOT);
    String visible =
        INVISIBLE.matcher(Normalizer.normalize(folded, Normalizer.Form.NFKC)).replaceAll("");
    return SPACING.matcher(visible).replaceAll(" ").strip();
  }
}

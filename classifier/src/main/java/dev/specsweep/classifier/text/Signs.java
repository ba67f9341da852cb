package dev.specsweep.classifier.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Plain texts that are looked for in one pass, to spare most lines a pattern. */
public final class Signs {
  private static final String[] NONE = {};

  /** By their first characters, with capitals and small letters together. */
  private final String[][] byFirst = new String[128][];

  private final boolean anyCase;
  private final boolean hasEmpty;
  private final List<String> texts;

  private Signs(List<String> texts, boolean anyCase) {
    this.anyCase = anyCase;
    this.texts = texts;
    this.hasEmpty = texts.contains("");
    Arrays.fill(byFirst, NONE);
    for (String text : hasEmpty ? List.<String>of() : texts) {
      List<String> alike = new ArrayList<>(List.of(byFirst[slot(text.charAt(0))]));
      alike.add(text);
      byFirst[slot(text.charAt(0))] = alike.toArray(NONE);
    }
  }

  public static Signs of(String... texts) {
    return of(List.of(texts));
  }

  public static Signs of(List<String> texts) {
    return new Signs(texts, false);
  }

  public static Signs inAnyCase(List<String> texts) {
    return new Signs(texts, true);
  }

  private static int slot(char c) {
    return c < 128 ? c | 32 : 0;
  }

  public boolean areIn(String text) {
    return indexIn(text, 0) >= 0;
  }

  /** Where the first begins, from an offset on; or -1. */
  public int indexIn(String text, int from) {
    if (texts.size() == 1 && !anyCase && !hasEmpty) {
      return text.indexOf(texts.get(0), from);
    }
    for (int at = from; at < text.length() && !hasEmpty; at++) {
      for (String sign : byFirst[slot(text.charAt(at))]) {
        if (anyCase
            ? text.regionMatches(true, at, sign, 0, sign.length())
            : text.startsWith(sign, at)) {
          return at;
        }
      }
    }
    return hasEmpty ? from : -1;
  }
}

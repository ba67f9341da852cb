package dev.specsweep.gates.docs;

import java.util.regex.Pattern;

/** Which headings must not share a title. */
public enum Scope {
  /** Any two in the document. */
  DOCUMENT,
  /** Any two under one parent heading. */
  SIBLINGS;

  private static final Pattern CHANGELOG =
      Pattern.compile(
          "(?is)(.*[-_. ])?change[-_ ]?log.*|(changes|history|news|releases|release[-_ ]?notes)([-_]v?\\d.*|\\..*)?");

  /** The scope of a file that nothing else decides: a changelog rightly repeats "Fixed". */
  public static Scope defaultFor(String fileName) {
    return CHANGELOG.matcher(fileName).matches() ? SIBLINGS : DOCUMENT;
  }
}

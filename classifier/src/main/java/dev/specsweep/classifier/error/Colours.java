package dev.specsweep.classifier.error;

import java.util.regex.Pattern;

/** A terminal's colour codes, which some programs print even into a pipe. */
final class Colours {
  private static final Pattern CODE = Pattern.compile("\\e\\[[0-9;]*+[mK]");

  private Colours() {}

  static String without(String line) {
    return line.indexOf('\033') < 0 ? line : CODE.matcher(line).replaceAll("");
  }
}

package dev.specsweep.sweep.config;

import java.util.Map;
import java.util.stream.Stream;

/** The names in braces that commands and environment values may hold. */
public final class Placeholders {
  public static final String SPEC = "{spec}";
  public static final String SUITE = "{suite}";
  public static final String CONFIG = "{config}";
  public static final String HOME = "{home}";
  public static final String TMP = "{tmp}";

  /** The absolute path of the command's program. */
  public static final String PROGRAM = "{program}";

  /** A spec's own arguments. */
  public static final String ARGS = "{args}";

  /** The folder of the files that a format makes for a run. */
  public static final String STAGED = "{staged}";

  private Placeholders() {}

  /** Expands in one pass, so that braces in a value stay as they are; so do unknown names. */
  public static String expand(String text, Map<String, String> values) {
    if (text.indexOf('{') < 0) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', open + 1)) {
      int close = text.indexOf('}', open);
      String value = close < 0 ? null : values.get(text.substring(open, close + 1));
      if (value != null) {
        out.append(text, done, open).append(value);
        done = close + 1;
      }
    }
    return done == 0 ? text : out.append(text, done, text.length()).toString();
  }

  /** Whether a text depends on the run that it is for. */
  public static boolean variesByRun(String text) {
    return text.contains("{") && Stream.of(SPEC, SUITE, HOME, TMP, STAGED).anyMatch(text::contains);
  }
}

package dev.specsweep.sweep.config;

import java.util.Map;
import java.util.stream.Stream;

/** The names in braces that commands and environment values may hold. */
public final class Placeholders {
  public static final String SPEC = "{spec}";
  public static final String RELATIVE = "{spec.relative}";
  public static final String DIR = "{spec.dir}";
  public static final String NAME = "{spec.name}";
  public static final String STEM = "{spec.stem}";
  public static final String SUITE = "{suite}";
  public static final String CONFIG = "{config}";
  public static final String HOME = "{home}";
  public static final String TMP = "{tmp}";

  public static final String SCENARIO = "{scenario}";

  /** The absolute path of the command's program. */
  public static final String PROGRAM = "{program}";

  /** A spec's own arguments. */
  public static final String ARGS = "{args}";

  /** The folder of the files that a format makes for a run. */
  public static final String STAGED = "{staged}";

  /** The specs of a batch, and what it prints after each. */
  public static final String SPECS = "{specs}";

  public static final String MARK = "{mark}";

  /** The files that a judge compares. */
  public static final String GOT = "{got}";

  public static final String WANT = "{want}";

  private Placeholders() {}

  /** The values of the names for parts of a spec's path. */
  public static Map<String, String> partsOf(String file) {
    int slash = file.lastIndexOf('/');
    return Map.of(
        RELATIVE,
        file,
        DIR,
        slash < 0 ? "." : file.substring(0, slash),
        NAME,
        file.substring(slash + 1),
        STEM,
        stem(file).substring(slash + 1));
  }

  /** A path without its extension. */
  public static String stem(String path) {
    int dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path;
  }

  /** Whether a text names the spec, by its path or by a part of that. */
  public static boolean namesTheSpec(String text) {
    return text.contains(SPEC)
        || (text.contains("{spec.") && partsOf("").keySet().stream().anyMatch(text::contains));
  }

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
    return text.contains("{")
        && (namesTheSpec(text)
            || Stream.of(SUITE, HOME, TMP, STAGED, SCENARIO).anyMatch(text::contains));
  }
}

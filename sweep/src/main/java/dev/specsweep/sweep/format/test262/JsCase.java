package dev.specsweep.sweep.format.test262;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One scenario of a test262 file.
 *
 * @param path where the run finds the test, with placeholders
 * @param harness the files to evaluate first, by their paths in the tree
 */
record JsCase(String path, String source, FrontMatter meta, Mode mode, List<String> harness) {
  private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+(?://.*+|/\\*(?s:.*?)\\*/)");

  /** How the source is evaluated. */
  enum Mode {
    SLOPPY,
    STRICT,
    RAW,
    MODULE;

    static List<Mode> of(List<String> flags) {
      if (flags.contains("module") || flags.contains("raw")) {
        return List.of(flags.contains("module") ? MODULE : RAW);
      }
      return flags.contains("onlyStrict")
          ? List.of(STRICT)
          : flags.contains("noStrict") ? List.of(SLOPPY) : List.of(SLOPPY, STRICT);
    }
  }

  boolean isAsync() {
    return meta.flags().contains("async");
  }

  /** The phase of the error that the test must end in, if any. */
  Optional<String> phaseToShow() {
    return meta.negative().map(FrontMatter.Negative::phase);
  }

  /** The source, roughly less its comments. */
  String code() {
    return COMMENT.matcher(source).replaceAll(" ");
  }
}

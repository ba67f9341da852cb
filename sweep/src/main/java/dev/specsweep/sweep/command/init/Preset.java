package dev.specsweep.sweep.command.init;

import dev.specsweep.sweep.config.Placeholders;
import java.util.List;

/**
 * The kinds of suite that {@code init} knows. Each has a template of its name beside this class.
 */
public enum Preset {
  PLAIN,
  RUBYSPEC,
  TEST262,
  EXPECT,
  TAP,
  UNITTEST,
  LIT,
  UI;

  /** The scripts that the rubyspec and unittest presets write beside their configs. */
  static final String MSPEC_FORMATTER = "specsweep.mspec";

  static final String MSPEC_BATCH = "specsweep_batch.rb";
  static final String UNITTEST_DRIVER = "specsweep_unittest.py";

  List<String> scripts() {
    return this == RUBYSPEC
        ? List.of(MSPEC_FORMATTER, MSPEC_BATCH)
        : this == UNITTEST ? List.of(UNITTEST_DRIVER) : List.of();
  }

  /**
   * A config in which each command of these presets, if it stands on one line, is followed by its
   * {@code batch}.
   */
  static String withBatches(String config) {
    return config.contains(Placeholders.SPECS)
        ? config
        : config
            .replaceAll(
                "(?m)^command = (\\[.*, )(\"[^\"]*mspec-run\", \"-B\", \"[^\"]*"
                    + MSPEC_FORMATTER
                    + "\"), \"\\{spec}\"](\\r?)$",
                "$0\nbatch = $1\"{config}/" + MSPEC_BATCH + "\", $2, \"{mark}\", \"{specs}\"]$3")
            .replaceAll(
                "(?m)^command = (\\[.*" + UNITTEST_DRIVER + "\", .*), \"\\{spec}\"](\\r?)$",
                "$0\nbatch = $1, \"--batch\", \"{mark}\", \"{specs}\"]$2");
  }

  boolean needsReference() {
    return this == PLAIN || this == RUBYSPEC;
  }
}

package dev.specsweep.sweep.command.init;

/**
 * The kinds of suite that {@code init} knows. Each has a template of its name beside this class.
 */
public enum Preset {
  PLAIN,
  RUBYSPEC,
  TEST262,
  EXPECT,
  TAP,
  UNITTEST;

  /** The scripts that the rubyspec and unittest presets write beside their configs. */
  static final String MSPEC_FORMATTER = "specsweep.mspec";

  static final String UNITTEST_DRIVER = "specsweep_unittest.py";

  boolean needsReference() {
    return this == PLAIN || this == RUBYSPEC;
  }
}

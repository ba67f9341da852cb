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

  boolean needsReference() {
    return this == PLAIN || this == RUBYSPEC;
  }
}

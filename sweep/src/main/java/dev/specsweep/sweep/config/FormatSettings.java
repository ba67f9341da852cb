package dev.specsweep.sweep.config;

/** The format that {@code suite.format} names, with the table of its name. */
public sealed interface FormatSettings
    permits FormatSettings.Differential, ExpectSettings, Test262Settings {
  /** The default, which has no table. */
  record Differential() implements FormatSettings {}
}

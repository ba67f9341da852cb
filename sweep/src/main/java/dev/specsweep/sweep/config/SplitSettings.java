package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.UserPattern;
import java.nio.file.Path;
import java.util.List;

/** How a file is cut into specs: the {@code [split]} table. */
public sealed interface SplitSettings {
  /** The setting, for the record's header. */
  String rule();

  /** A case starts at each line that a pattern matches. */
  record At(UserPattern pattern) implements SplitSettings {
    @Override
    public String rule() {
      return "split=at " + pattern;
    }
  }

  /**
   * A command prints the cases.
   *
   * @param inputs more files and folders that its answer depends on
   */
  record ByCommand(CommandWords command, List<Path> inputs) implements SplitSettings {
    @Override
    public String rule() {
      return "split=command";
    }
  }
}

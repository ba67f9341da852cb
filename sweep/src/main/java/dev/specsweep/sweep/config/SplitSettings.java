package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.UserPattern;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How a file is cut into specs: the {@code [split]} table. */
public sealed interface SplitSettings {
  /** The setting, for the record's header. */
  Map<String, String> settings();

  /** A case starts at each line that a pattern matches. */
  record At(UserPattern pattern) implements SplitSettings {
    @Override
    public Map<String, String> settings() {
      return Map.of("split.at", pattern.toString());
    }
  }

  /**
   * A command prints the cases.
   *
   * @param inputs more files and folders that its answer depends on
   */
  record ByCommand(CommandWords command, List<Path> inputs) implements SplitSettings {
    @Override
    public Map<String, String> settings() {
      return Map.of("split.command", "given");
    }
  }
}

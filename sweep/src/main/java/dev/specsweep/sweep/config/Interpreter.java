package dev.specsweep.sweep.config;

import dev.specsweep.record.log.Measurement;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A program that runs specs: the {@code [subject]} or {@code [reference]} table.
 *
 * @param name what logs, summaries and messages call it
 */
public record Interpreter(
    String name,
    CommandWords command,
    SortedMap<String, String> env,
    Optional<CommandWords> version,
    List<Path> inputs,
    Optional<CommandWords> build) {
  public static final String SUBJECT = Measurement.SUBJECT;
  public static final String REFERENCE = Measurement.REFERENCE;

  public boolean isReference() {
    return name.equals(REFERENCE);
  }
}

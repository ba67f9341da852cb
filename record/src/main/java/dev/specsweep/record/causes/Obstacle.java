package dev.specsweep.record.causes;

import dev.specsweep.record.store.Row;

/**
 * One thing that keeps a spec from passing.
 *
 * @param place where the subject crashed or hung, if a debugger told
 * @param program a part of the spec that shows it; empty if only the whole spec is known to
 * @param line where the statement that shows it begins, or 0
 */
public record Obstacle(Row row, String place, String program, int line) {
  public static Obstacle of(Row row) {
    return new Obstacle(row, "", "", 0);
  }

  public String shape(CauseShapes shapes) {
    return (shapes.of(row) + " " + place).strip();
  }
}

package dev.specsweep.sweep.config;

import dev.specsweep.limits.Fault;
import java.util.Optional;

/**
 * The {@code [coverage]} table.
 *
 * @param build the instrumented interpreter
 * @param tool empty if {@code lcov} reads the counters
 */
public record CoverageSettings(
    Interpreter build, Optional<Tool> tool, Optional<CommandWords> lcov) {
  public static final String NAME = "coverage";

  /** The tools whose commands specsweep knows. */
  public enum Tool {
    GCOV,
    LLVM
  }

  public static boolean isIn(ConfigFile file) {
    return file.root().has(NAME);
  }

  public static CoverageSettings read(ConfigFile file) {
    if (!isIn(file)) {
      throw new Fault(
          file.name()
              + " has no [coverage] table; add one with the command of an instrumented build, as docs/coverage.md shows");
    }
    Table table =
        file.root()
            .table(NAME)
            .only(
                "command", "steps", "env", "build", "sources", "inputs", "host", "title", "tool",
                "lcov");
    if (table.has("tool") && table.has("lcov")) {
      throw table.bad("lcov", "it stands for tool; remove one of the two");
    }
    if (!table.has("tool") && !table.has("lcov")) {
      throw table.missing("tool", "\"gcov\"");
    }
    return new CoverageSettings(
        SweepTables.interpreter(file, Interpreter.SUBJECT, table),
        table.choice("tool", Tool.class),
        table.command("lcov"));
  }
}

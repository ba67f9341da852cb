package dev.specsweep.sweep.testbed.inputs;

import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.text.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Tells where macOS takes {@code DYLD_*} out of the environment, so that a run would load another
 * library than was meant. These are no faults, since System Integrity Protection may be off.
 */
public final class DyldVariables {
  private DyldVariables() {}

  /** A warning for each such variable that is not passed, and each command that loses one. */
  public static List<String> warnings(Project project, Commands commands, Os os) {
    List<String> warnings = new ArrayList<>();
    if (os != Os.MACOS) {
      return warnings;
    }
    SweepConfig config = project.config();
    for (String name : config.environment().pass()) {
      if (ShellWords.isForDyld(name) && !commands.passed().containsKey(name)) {
        warnings.add(
            "env.pass: macOS removes "
                + name
                + " before specsweep starts; give its value in env.set or the side's env");
      }
    }
    for (Interpreter interpreter : project.interpreters()) {
      Optional<Interpreter> side = Optional.of(interpreter);
      Set<String> names = new TreeSet<>(commands.passed().keySet());
      names.addAll(commands.configured(side).keySet());
      config
          .overrides()
          .forEach(
              override ->
                  names.addAll(override.says().get(Directive.ENV).orElse(Map.of()).keySet()));
      for (Interpreter.Step step : interpreter.steps()) {
        commands
            .fixedProgram(step.command(), side)
            .flatMap(program -> loss(program, names, os))
            .ifPresent(
                loss ->
                    warnings.add(
                        step.command().place()
                            + ": "
                            + loss
                            + "; start the interpreter directly, or set the variable in the script and not in the config"));
      }
    }
    return warnings;
  }

  /** Says which of these variables a program loses, if any. */
  public static Optional<String> loss(Path program, Collection<String> names, Os os) {
    List<String> lost = names.stream().filter(ShellWords::isForDyld).toList();
    if (os != Os.MACOS || lost.isEmpty()) {
      return Optional.empty();
    }
    String interpreter = CommandFiles.firstLine(program).strip().split("\\s", 2)[0];
    return Optional.of(interpreter.startsWith("/") ? OsText.path(interpreter) : program)
        .filter(DyldVariables::isProtected)
        .map(
            system ->
                "macOS removes "
                    + String.join(", ", lost)
                    + " when it starts "
                    + OsText.of(system)
                    + ", so another library may be tested");
  }

  private static boolean isProtected(Path program) {
    return OsText.of(RealPaths.real(program))
        .matches("(?s)/(?:s?bin|usr(?!/local/)|System(?!/Volumes/Data/))/.*");
  }
}

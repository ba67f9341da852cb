package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The spec, or the file outside the suite, that a command is about. */
final class TargetOptions {
  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "Take a file from outside the suite, such as a bug report.")
  @Nullable String file;

  @Option(
      names = "--cause",
      paramLabel = "TEXT",
      description =
          "Take the smallest example among the specs that have this in their recorded cause.")
  @Nullable String cause;

  @Parameters(
      paramLabel = "SPEC",
      arity = "0..1",
      description = "The spec's path. With --file, the folder of the suite to run that in.")
  @Nullable String spec;

  Target target(List<Project> projects, Context context) {
    if (cause != null && (spec != null || file != null)) {
      throw new Fault("--cause chooses the spec; leave out SPEC and --file");
    }
    if (cause != null) {
      return Target.withCause(cause, projects);
    }
    if (spec == null && file == null) {
      throw new Fault(
          "Missing required parameter: 'SPEC'; name a spec, or another file with --file");
    }
    return new Target(
        Optional.ofNullable(spec), Optional.ofNullable(file).map(context.caller()::resolve));
  }
}

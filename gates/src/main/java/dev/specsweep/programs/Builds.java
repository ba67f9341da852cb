package dev.specsweep.programs;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Builds a revision, with the caller's own environment. It goes through the helper, so an interrupt
 * ends all of it.
 */
public final class Builds {
  private Builds() {}

  /**
   * Runs a build command in a folder. If it fails, gives its ending and last lines, to go below a
   * message.
   */
  public static Optional<String> run(
      WorkFolder work,
      List<String> command,
      Path folder,
      Caller caller,
      BooleanSupplier interrupted) {
    String word = command.get(0);
    Path program =
        caller
            .program(word, folder, caller.searchPath())
            .orElseThrow(
                () ->
                    new Fault(
                        "the build needs \"" + word + "\", which is not on PATH; install it"));
    if (!Files.isExecutable(program) || !Files.isDirectory(folder)) {
      return Optional.of("\n  the revision has no program " + word);
    }
    Map<String, String> environment =
        new HashMap<>(Git.apart(caller, folder).caller().environment());
    environment.put("PWD", OsText.of(folder));

    try (Runner runner = Runner.onHost(work)) {
      Invocation build =
          new Invocation(
              OsText.of(program), command, environment, OsText.of(folder), Invocation.NO_INPUT);
      Transcript run = HostCommand.run(runner, build, Bounds.AMPLE, interrupted);
      return run.succeeded()
          ? Optional.empty()
          : Optional.of("\n  it ended with: " + run.ending() + Excerpt.last(run));
    }
  }
}

package dev.specsweep.programs;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import java.io.ByteArrayOutputStream;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs a command that is not under test, such as a setup or a generator, within bounds. */
public final class HostCommand {
  private HostCommand() {}

  /** A script of the user's, with the caller's folder and environment. */
  public static Invocation shell(Caller caller, String script, String... arguments) {
    return new Invocation(
        "/bin/sh",
        Stream.concat(Stream.of("sh", "-c", script), Stream.of(arguments)).toList(),
        caller.environment(),
        OsText.of(caller.folder()),
        Invocation.NO_INPUT);
  }

  public static Transcript run(
      Runner runner, Invocation command, Bounds bounds, BooleanSupplier stop) {
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    Ending ending = runner.run(command, bounds, stdout, stderr, stop::getAsBoolean).ending();
    return new Transcript(
        ending, OsText.decode(stdout.toByteArray()), OsText.decode(stderr.toByteArray()));
  }
}

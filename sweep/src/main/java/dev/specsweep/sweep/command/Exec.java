package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.context.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code exec}: one command, with a run's bounds, process state and environment. */
public final class Exec {
  /**
   * What to run.
   *
   * @param variables each {@code NAME=VALUE}, or a {@code NAME} to take from the caller
   * @param input the file for stdin, or {@code -} for the caller's own
   */
  public record Request(
      List<String> command, Bounds bounds, List<String> variables, Optional<String> input) {}

  private Exec() {}

  public static Outcome run(
      Request request, OutputStream stdout, OutputStream stderr, Context context) {
    Caller caller = context.caller();
    try (WorkFolder work = WorkFolder.open(caller.environment());
        Runner runner = Runner.onHost(work)) {
      Map<String, String> environment = runner.folders().environment(caller.searchPath());
      for (String variable : request.variables()) {
        String[] parts = variable.split("=", 2);
        Optional.ofNullable(parts.length == 2 ? parts[1] : caller.environment().get(variable))
            .ifPresent(value -> environment.put(parts[0], value));
      }
      String word = request.command().get(0);
      Path program =
          caller
              .program(word, caller.folder(), requireNonNull(environment.get("PATH")))
              .orElseThrow(
                  () -> new Fault("\"" + word + "\" is not on PATH; install it, or give its path"));
      String input =
          request
              .input()
              .map(name -> OsText.of(input(name, caller, work)))
              .orElse(Invocation.NO_INPUT);
      Invocation invocation =
          new Invocation(
              OsText.of(program),
              request.command(),
              environment,
              OsText.of(caller.folder()),
              input);
      return runner.run(
          invocation, request.bounds(), stdout, stderr, context.interrupt()::getAsBoolean);
    }
  }

  /** A run's stdin is always a file, so a pipe is read to its end first. */
  private static Path input(String name, Caller caller, WorkFolder work) {
    Path given = caller.resolve(name.equals("-") ? "/dev/stdin" : name);
    Path copy = work.place("input");
    try (InputStream in = Files.newInputStream(given)) {
      Files.copy(in, copy);
      return copy;
    } catch (IOException e) {
      throw Fault.io("read", given, e);
    }
  }
}

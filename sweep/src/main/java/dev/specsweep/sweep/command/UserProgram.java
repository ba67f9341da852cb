package dev.specsweep.sweep.command;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs a program that is the user's and not under test, such as a build or a debugger. It stays in
 * the terminal's process group, so Ctrl-C reaches it, and {@code make} deletes what it had half
 * written.
 */
final class UserProgram {
  private static final Duration LAST_WORDS = Duration.ofSeconds(3);

  private UserProgram() {}

  /** Starts a shell script. It goes by a file, since Java would spell an argument by the locale. */
  static Process start(
      String script, UnaryOperator<ProcessBuilder> streams, WorkFolder work, Caller caller) {
    Path file = work.place("script");
    TextFiles.write(file, script + "\n");
    ProcessBuilder builder = streams.apply(new ProcessBuilder("/bin/sh", file.toString()));
    if (!caller.environment().equals(Caller.current().environment())) {
      builder.environment().clear();
      builder.environment().putAll(caller.environment());
    }
    try {
      return builder.start();
    } catch (IOException e) {
      throw Fault.io("run", Path.of("/bin/sh"), e);
    }
  }

  /**
   * Waits for its exit status.
   *
   * @throws Cancelled after ending it and all that it started, once {@code stop} says so
   */
  static int finish(Process process, BooleanSupplier stop) {
    try {
      while (!process.waitFor(20, TimeUnit.MILLISECONDS) && !stop.getAsBoolean()) {
        // It is still running.
      }
      if (!stop.getAsBoolean()) {
        return process.exitValue();
      }
      List<ProcessHandle> all =
          Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
      all.forEach(ProcessHandle::destroy);
      process.waitFor(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
      all.forEach(ProcessHandle::destroyForcibly);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Cancelled();
  }

  /** Words for any POSIX shell, whatever bytes they hold. */
  static String quote(List<String> words) {
    return words.stream().map(word -> "'" + word.replace("'", "'\\''") + "'").collect(joining(" "));
  }

  static String quote(String word) {
    return quote(List.of(word));
  }
}

package dev.specsweep.sweep.command;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.launcher.CommandLauncherFactory;

/**
 * Runs a program that is the user's and not under test, such as a build or a debugger. It stays in
 * the terminal's process group, so Ctrl-C reaches it, and {@code make} deletes what it had half
 * written.
 */
public final class UserProgram {
  private static final String SHELL = "/bin/sh";
  private static final Duration LAST_WORDS = Duration.ofSeconds(3);

  private UserProgram() {}

  /** Starts a shell script that has no input, and writes both of its streams to a file. */
  static Process start(String script, Path output, WorkFolder work, Caller caller) {
    String file = write("exec </dev/null >" + quote(OsText.of(output)) + " 2>&1\n" + script, work);
    // An inherited environment keeps the bytes that Java would spell by the locale.
    boolean inherit = caller.environment().equals(Caller.current().environment());
    try {
      return CommandLauncherFactory.createVMLauncher()
          .exec(
              new CommandLine(SHELL).addArgument(file, false),
              inherit ? null : caller.environment());
    } catch (IOException e) {
      throw Fault.io("run", Path.of(SHELL), e);
    }
  }

  /** Starts a shell script on the terminal, which Commons Exec cannot hand over. */
  public static Process startOnTerminal(String script, WorkFolder work) {
    try {
      return new ProcessBuilder(SHELL, write(script, work)).inheritIO().start();
    } catch (IOException e) {
      throw Fault.io("run", Path.of(SHELL), e);
    }
  }

  /** A script goes by a file, since Java would spell an argument by the locale. */
  private static String write(String script, WorkFolder work) {
    Path file = work.place("script");
    TextFiles.write(file, script + "\n");
    return file.toString();
  }

  /**
   * Waits for its exit status.
   *
   * @throws Cancelled after ending it and all that it started, once {@code stop} says so
   */
  public static int finish(Process process, BooleanSupplier stop) {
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
  public static String quote(List<String> words) {
    return words.stream().map(word -> "'" + word.replace("'", "'\\''") + "'").collect(joining(" "));
  }

  public static String quote(String word) {
    return quote(List.of(word));
  }
}

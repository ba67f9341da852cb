package dev.specsweep.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.PumpStreamHandler;

/** A program on PATH that is not under test, such as git, run with the caller's environment. */
public final class Program {
  /**
   * What it gave.
   *
   * @param err the lines of its stderr that say why it failed
   */
  public record Reply(int code, String out, String err) {}

  private Program() {}

  public static Reply run(Caller caller, Path folder, String name, List<String> arguments) {
    Path program =
        caller
            .find(name, caller.searchPath())
            .orElseThrow(() -> new Fault(name + " is not on PATH; install it"));
    CommandLine command = new CommandLine(program.toFile());
    arguments.forEach(argument -> command.addArgument(argument, false));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    DefaultExecutor executor =
        DefaultExecutor.builder()
            .setWorkingDirectory(asFile(folder))
            .setExecuteStreamHandler(new PumpStreamHandler(out, err))
            .get();
    executor.setExitValues(null);
    try {
      int code = executor.execute(command, caller.environment());
      return new Reply(code, OsText.decode(out.toByteArray()), reason(err.toString(UTF_8)));
    } catch (IOException e) {
      throw Fault.io("run " + name + " in", folder, e);
    }
  }

  private static String reason(String stderr) {
    String errors =
        stderr
            .lines()
            .filter(line -> line.matches("(?i)(\\w+: )?(fatal:|error).*"))
            .limit(3)
            .map(line -> Escapes.clip(line.replaceFirst("^fatal: ", ""), 300))
            .collect(joining(". "));
    return errors.isEmpty() ? stderr.lines().findFirst().orElse("") : errors;
  }

  /**
   * A File is spelt by the locale, so a folder that it cannot spell is named from the current one.
   */
  private static File asFile(Path folder) {
    String name = OsText.of(folder);
    return new File(
        folder.toString().equals(name)
            ? name
            : "/proc/self/cwd/" + OsText.of(Caller.current().folder().relativize(folder)));
  }
}

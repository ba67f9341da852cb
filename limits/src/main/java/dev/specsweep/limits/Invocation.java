package dev.specsweep.limits;

import java.util.List;
import java.util.Map;

/**
 * A command, ready to start. All text is {@link OsText}, and all paths are as the run sees them.
 *
 * @param program the absolute path to execute
 * @param arguments the whole of argv, the program's name included
 * @param environment the whole environment
 * @param input the file to open as stdin
 * @param merged whether its stderr goes into its stdout
 */
public record Invocation(
    String program,
    List<String> arguments,
    Map<String, String> environment,
    String folder,
    String input,
    boolean merged) {
  public static final String NO_INPUT = "/dev/null";

  public Invocation(
      String program,
      List<String> arguments,
      Map<String, String> environment,
      String folder,
      String input) {
    this(program, arguments, environment, folder, input, false);
  }

  public Invocation merging() {
    return new Invocation(program, arguments, environment, folder, input, true);
  }
}

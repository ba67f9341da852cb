package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.Outcome;
import dev.specsweep.record.log.RunFigures;
import dev.specsweep.sweep.command.Exec;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import dev.specsweep.sweep.testbed.sandbox.Capture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep exec --cpu 2s -- build/mylua slow.lua",
    description =
        "Run one command under the bounds. Exits as it did; 124 on a bound, 125 on a fault.")
final class ExecCommand implements Action {
  @Mixin JsonOption json;

  @Option(
      names = "--cpu",
      paramLabel = "TIME",
      description = "CPU time of the whole tree. Default: 25s.")
  @Nullable String cpu;

  @Option(
      names = "--wall-ratio",
      paramLabel = "N",
      description = "Time blocked, as a multiple of --cpu. Default: 24.")
  @Nullable String wallRatio;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "Memory of the whole tree. Default: 6GiB.")
  @Nullable String memory;

  @Option(
      names = "--output",
      paramLabel = "SIZE",
      description = "Stdout and stderr together. Default: 16MiB.")
  @Nullable String output;

  @Option(
      names = "--scratch",
      paramLabel = "SIZE",
      description = "One file, or HOME and TMPDIR together. Default: 1GiB.")
  @Nullable String scratch;

  @Option(
      names = "--processes",
      paramLabel = "N",
      description = "Processes and threads at once. Default: no bound.")
  @Nullable String processes;

  @Option(
      names = "--env",
      paramLabel = "NAME[=VALUE]",
      description = "Set a variable, or pass yours on.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--stdin",
      paramLabel = "FILE",
      description = "The command's input; - for yours. Default: none.")
  @Nullable String input;

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "The program and its arguments.")
  List<String> command = new ArrayList<>();

  @Override
  public int run(Context context, Terminal terminal) {
    Bounds bounds = bounds();
    Exec.Request request = new Exec.Request(command, bounds, variables, Optional.ofNullable(input));
    Capture stdout = new Capture();
    Capture stderr = new Capture();
    Outcome outcome =
        Exec.run(
            request,
            json.wanted ? stdout : terminal.out(),
            json.wanted ? stderr : terminal.err(),
            context);
    if (json.wanted) {
      terminal.json(new SpecJson.Ran(RunFigures.of(outcome), stdout.text(), stderr.text(), null));
    }
    if (outcome.ending() instanceof Ending.Exceeded) {
      terminal.tell("specsweep: the command went " + outcome.ending());
      return Exit.EXEC_BOUND;
    }
    return outcome.ending().status().shellCode();
  }

  private Bounds bounds() {
    Bounds bounds = Bounds.DEFAULT;
    for (Limit limit : Limit.values()) {
      String text =
          switch (limit) {
            case CPU -> cpu;
            case WALL_RATIO -> wallRatio;
            case MEMORY -> memory;
            case OUTPUT -> output;
            case SCRATCH -> scratch;
            case PROCESSES -> processes;
          };
      if (text != null) {
        Bounds before = bounds;
        bounds = Flags.parse("--" + limit.key(), text, value -> limit.set(before, value));
      }
    }
    return bounds;
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Durations;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.triage.Reduction;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Shrink a DIFF or CRASH spec to a small one that fails in the same way.")
final class ReduceCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JobsOption jobs;
  @Mixin JsonOption json;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Keep the best result so far in this file. Default: print it at the end.")
  @Nullable String out;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Stop after this long. Default: 10m.")
  String budget = "10m";

  @Parameters(paramLabel = "SPEC", description = "The spec's path.")
  String spec = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = config.project(context);
    Optional<Path> file =
        OutputFile.named("--out", out, context.caller(), Optional.of(project.config().file()));
    Reduction.Request request =
        new Reduction.Request(
            spec, file, Flags.parse("--budget", budget, Durations::parse), jobs.workers());
    Reduction.Report report = Reduction.run(project, request, context, terminal::progress);
    json.print(
        terminal,
        () ->
            Json.object(
                "spec",
                report.spec(),
                "text",
                report.reduced(),
                "row",
                Json.of(Optional.of(report.judgement())),
                "tries",
                report.tries(),
                "end",
                Spelling.of(report.end())),
        () -> terminal.emit(file.isPresent() ? "" : report.reduced()));
    String why =
        switch (report.end()) {
          case MINIMAL -> "";
          case BUDGET -> ", when the budget ran out";
          case INTERRUPTED -> ", when it was interrupted";
        };
    terminal.tell(
        "Reduced from "
            + Reduction.size(report.original())
            + " to "
            + Reduction.size(report.reduced())
            + " in "
            + report.tries()
            + " tries"
            + why
            + (out == null ? "" : ": " + out)
            + "\n"
            + report.judgement());
    return report.end() == Reduction.End.INTERRUPTED ? Exit.INTERRUPTED : Exit.DONE;
  }
}

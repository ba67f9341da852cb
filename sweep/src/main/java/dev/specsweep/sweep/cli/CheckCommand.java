package dev.specsweep.sweep.cli;

import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.engine.Checking;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.view.Annotations;
import dev.specsweep.sweep.view.CheckForCi;
import dev.specsweep.sweep.view.CheckText;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sweep, and compare with the record, which is never written.")
final class CheckCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin CiFormatOption format;

  @Option(
      names = "--allow-improved",
      description = "Pass if each moved row is now MATCH, or a DIFF of fewer lines.")
  boolean allowImproved;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  @Nullable String junit;

  @Override
  public int run(Context context, Terminal terminal) {
    CiFormatOption.Form form = format.choose(terminal);
    Project project = config.project(context);
    Optional<Path> junitFile =
        OutputFile.named("--junit", junit, context.caller(), Optional.of(project.config().file()));
    Checking.Report report = Checking.run(project, sweep.paths, sweep.workers(), context);
    if (form == CiFormatOption.Form.GITHUB) {
      CheckForCi.annotate(
          new Annotations(terminal, context.caller()), project, report, allowImproved);
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.emit(Json.document(CheckText.json(report, allowImproved)));
    } else {
      CheckText.print(terminal, report, allowImproved);
    }
    junitFile.ifPresent(file -> TextFiles.write(file, CheckForCi.junit(report, allowImproved)));
    return Exit.of(CheckText.passes(report, allowImproved));
  }
}

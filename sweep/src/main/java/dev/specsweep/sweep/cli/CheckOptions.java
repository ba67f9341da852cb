package dev.specsweep.sweep.cli;

import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.engine.Checking;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.view.Annotations;
import dev.specsweep.sweep.view.CheckForCi;
import dev.specsweep.sweep.view.CheckText;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the commands that compare with the record judge and report. */
final class CheckOptions {
  @Mixin CiFormatOption format;

  @Option(
      names = "--allow-improved",
      description = "Pass if each moved row is now MATCH, or a DIFF of fewer lines.")
  boolean allowImproved;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  @Nullable String junit;

  /** Makes a check, reports it, and gives the exit code. */
  int check(Project project, Terminal terminal, Supplier<Checking.Report> check) {
    CiFormatOption.Form form = format.choose(terminal);
    Optional<Path> junitFile =
        OutputFile.named("--junit", junit, project.caller(), Optional.of(project.config().file()));
    Checking.Report report = check.get();
    if (form == CiFormatOption.Form.GITHUB) {
      CheckForCi.annotate(
          new Annotations(terminal, project.caller()), project, report, allowImproved);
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

package dev.specsweep.sweep.cli;

import dev.specsweep.record.json.Json;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Annotations;
import dev.specsweep.sweep.report.CheckForCi;
import dev.specsweep.sweep.report.CheckText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the commands that compare with the record judge and report. */
final class CheckOptions {
  @Mixin CiFormatOption format;

  @Option(names = "--allow-improved", description = "Pass a moved row if nothing in it got worse.")
  boolean allowImproved;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  @Nullable String junit;

  /** Makes a check, reports it, and gives the exit code. */
  int check(Project project, Terminal terminal, Function<Check.Tolerance, Check.Report> check) {
    CiFormatOption.Form form = format.choose(terminal);
    Optional<Path> junitFile =
        OutputFile.named("--junit", junit, project.caller(), Optional.of(project.config().file()));
    Check.Report report =
        check.apply(allowImproved ? Check.Tolerance.IMPROVEMENTS : Check.Tolerance.NONE);
    if (form == CiFormatOption.Form.GITHUB) {
      CheckForCi.annotate(new Annotations(terminal, project.caller()), project, report);
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.emit(Json.document(SweepJson.Checked.of(report)));
    } else {
      CheckText.print(terminal, report);
    }
    junitFile.ifPresent(file -> TextFiles.write(file, CheckForCi.junit(report)));
    return Exit.of(report.passed());
  }
}

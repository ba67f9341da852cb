package dev.specsweep.sweep.cli;

import dev.specsweep.record.json.Json;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Annotations;
import dev.specsweep.sweep.report.CheckForCi;
import dev.specsweep.sweep.report.CheckText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SubjectsJson;
import dev.specsweep.sweep.report.json.SweepJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
  int check(
      List<Project> projects,
      Terminal terminal,
      Function<Check.Tolerance, Map<String, Check.Report>> check) {
    Project project = projects.get(0);
    CiFormatOption.Form form = format.choose(terminal);
    Optional<Path> junitFile =
        OutputFile.named("--junit", junit, project.caller(), Optional.of(project.config().file()));
    Map<String, Check.Report> reports =
        check.apply(allowImproved ? Check.Tolerance.IMPROVEMENTS : Check.Tolerance.NONE);
    if (form == CiFormatOption.Form.GITHUB) {
      CheckForCi.annotate(new Annotations(terminal, project.caller()), projects, reports);
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.emit(
          Json.document(SubjectsJson.of(reports, SweepJson.Checked::of, Check.passed(reports))));
    } else {
      CheckText.print(terminal, reports);
    }
    junitFile.ifPresent(file -> TextFiles.write(file, CheckForCi.junit(reports)));
    return Check.passed(reports)
        ? Exit.DONE
        : Check.failed(reports) ? Exit.FINDING : Exit.NO_ANSWER;
  }
}

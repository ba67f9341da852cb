package dev.specsweep.sweep.cli;

import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.check.BaseBranch;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.command.check.SavedMoves;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Annotations;
import dev.specsweep.sweep.report.CheckForCi;
import dev.specsweep.sweep.report.CheckText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SubjectsJson;
import dev.specsweep.sweep.report.json.SweepJson;
import java.nio.file.Path;
import java.util.LinkedHashMap;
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

  @Option(
      names = "--against",
      paramLabel = "REV",
      description = "Also fail if a row is worse than where this branch left REV.")
  @Nullable String against;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Also write the moves to a file for `accept --from`.")
  @Nullable String save;

  /** Makes a check, reports it, and gives the exit code. */
  int check(
      List<Project> projects,
      Context context,
      Terminal terminal,
      Function<Check.Tolerance, Map<String, Check.Report>> check) {
    Project project = projects.get(0);
    CiFormatOption.Form form = format.choose();
    Optional<Path> junitFile =
        OutputFile.named("--junit", junit, project.caller(), Optional.of(project.config().file()));
    Optional<Path> savedFile =
        OutputFile.named("--save", save, project.caller(), Optional.of(project.config().file()));
    savedFile.ifPresent(file -> SavedMoves.requireReplaceable(file, project.caller()));
    List<BaseBranch> bases =
        Optional.ofNullable(against).stream()
            .flatMap(
                revision ->
                    projects.stream()
                        .map(one -> BaseBranch.find(one.config().file(), revision, context)))
            .toList();

    Map<String, Check.Report> reports =
        new LinkedHashMap<>(
            check.apply(allowImproved ? Check.Tolerance.IMPROVEMENTS : Check.Tolerance.NONE));
    bases.forEach(
        base ->
            reports.computeIfPresent(
                base.config().subject(),
                (subject, report) -> report.against(base.compare(report, context))));
    savedFile.ifPresent(file -> TextFiles.write(file, SavedMoves.text(reports)));
    if (form == CiFormatOption.Form.GITHUB) {
      CheckForCi.annotate(new Annotations(terminal, project.caller()), projects, reports);
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.json(SubjectsJson.of(reports, SweepJson.Checked::of, Check.passed(reports)));
    } else {
      CheckText.print(terminal, reports, form != CiFormatOption.Form.GITHUB);
    }
    junitFile.ifPresent(file -> TextFiles.write(file, CheckForCi.junit(reports)));
    return Check.passed(reports)
        ? Exit.DONE
        : Check.failed(reports) ? Exit.FINDING : Exit.NO_ANSWER;
  }
}

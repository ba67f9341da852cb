package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.Show;
import dev.specsweep.sweep.report.ShowText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Run one spec: its verdict, a diff, and the command that repeats each side.")
final class ShowCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin JsonOption json;

  @Parameters(paramLabel = "SPEC", description = "The spec's path.")
  String spec = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Map<String, Show.Report> reports = Show.run(subjects.projects(context), spec, context);
    boolean passed = reports.values().stream().allMatch(Show.Report::passed);
    json.print(
        terminal,
        reports,
        shown -> SpecJson.Shown.of(shown, ShowText.diff(shown.result(), shown.rules())),
        passed,
        () -> terminal.sections(reports, shown -> ShowText.print(terminal, shown)));
    return Exit.of(passed);
  }
}

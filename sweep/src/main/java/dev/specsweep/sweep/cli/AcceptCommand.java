package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.command.Accept;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.RunText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description =
        "Write the rows that moved in the last check into the record. Exits 1 if one was unstable.")
final class AcceptCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin FilterOptions specs;
  @Mixin JsonOption json;

  @Override
  public int run(Context context, Terminal terminal) {
    Map<String, Accept.Report> reports =
        Accept.run(
            SubjectOptions.projects(subjects.filesOfRecords(context), context),
            specs.filter(false),
            context);
    boolean all = reports.values().stream().allMatch(report -> report.unstable().isEmpty());
    json.print(
        terminal,
        reports,
        SweepJson.Accepted::of,
        all,
        () -> terminal.sections(reports, report -> RunText.print(terminal, report)));
    return Exit.of(all);
  }
}

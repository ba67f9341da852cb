package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.check.Accept;
import dev.specsweep.sweep.command.check.SavedMoves;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.RunText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import dev.specsweep.sweep.spec.SpecFilter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep accept strings/",
    description =
        "Write the rows that moved in the last check into the record. Exits 1 if one was unstable or outdated.")
final class AcceptCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin FilterOptions specs;
  @Mixin JsonOption json;

  @Option(
      names = "--suite-changes",
      description = "Accept only the new, gone, renamed and edited specs, and none that got worse.")
  boolean suiteChanges;

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "Take the moves that `check --save` wrote, on any machine.")
  @Nullable String from;

  @Override
  public int run(Context context, Terminal terminal) {
    SpecFilter filter = specs.filter(false);
    if (from != null && (suiteChanges || !filter.equals(SpecFilter.of(List.of())))) {
      throw new Fault(
          "--from takes all of the file's moves; leave out --suite-changes and the choice of specs");
    }
    List<ConfigFile> files = subjects.filesOfRecords(context);
    Map<String, Accept.Report> reports =
        from == null
            ? Accept.run(SubjectOptions.projects(files, context), filter, suiteChanges, context)
            : SavedMoves.accept(from, files, context);
    boolean all = reports.values().stream().allMatch(Accept.Report::isWhole);
    json.print(
        terminal,
        reports,
        SweepJson.Accepted::of,
        all,
        () -> terminal.sections(reports, report -> RunText.print(terminal, report)));
    return Exit.of(all);
  }
}

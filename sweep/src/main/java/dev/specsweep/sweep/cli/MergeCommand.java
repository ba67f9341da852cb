package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.command.shard.Merge;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.RunText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SubjectsJson;
import dev.specsweep.sweep.report.json.SweepJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep merge shards/1 shards/2",
    description = "Write the record from the shards of one sweep, or check it against them.")
final class MergeCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin CheckOptions options;

  @Option(
      names = "--check",
      description = "Compare with the record, as `check` does, and write nothing.")
  boolean check;

  @Parameters(paramLabel = "DIR", arity = "1..*", description = "The folder of each shard.")
  List<String> folders = new ArrayList<>();

  @Override
  public int run(Context context, Terminal terminal) {
    List<ConfigFile> files = subjects.filesOfRecords(context);
    List<Path> shards = folders.stream().map(context.caller()::resolve).toList();
    if (check) {
      return options.check(
          SubjectOptions.projects(files, context),
          context,
          terminal,
          tolerance -> Merge.check(files, shards, tolerance, context));
    }
    CiFormatOption.Form form = options.format.choose();
    if (options.allowImproved
        || options.junit != null
        || options.against != null
        || options.save != null) {
      throw new Fault(
          "--allow-improved, --junit, --against and --save are for a comparison; add --check, or leave them out");
    }
    Map<String, Run.Report> reports = Merge.write(files, shards, context);
    if (form == CiFormatOption.Form.JSON) {
      terminal.json(SubjectsJson.of(reports, SweepJson.Recorded::of, null));
    } else {
      RunText.print(terminal, reports);
    }
    return Exit.DONE;
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.command.bisect.Bisect;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.BisectText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep bisect strings/pad.lua --good v1.0",
    description = "Find the commits at which a spec's row moved, building each with subject.build.")
final class BisectCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin RepeatOption repeat;
  @Mixin JsonOption json;

  @Option(
      names = "--good",
      required = true,
      paramLabel = "REV",
      description = "A revision with the old row.")
  String good = "";

  @Option(
      names = "--bad",
      paramLabel = "REV",
      description = "A later revision, with another row. Default: HEAD.")
  String bad = "HEAD";

  @Option(names = "--incremental", description = "Keep build products between revisions.")
  boolean incremental;

  @Parameters(paramLabel = "SPEC", description = "The spec's path.")
  String spec = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Bisect.Report report =
        Bisect.run(
            subjects.project(context),
            new Bisect.Request(spec, good, bad, incremental, repeat.runs()),
            context,
            terminal::tell);
    json.print(
        terminal, () -> SpecJson.Bisected.of(report), () -> BisectText.print(terminal, report));
    return Exit.of(report.first().found());
  }
}

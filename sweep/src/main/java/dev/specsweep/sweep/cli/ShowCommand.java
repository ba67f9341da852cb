package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.Show;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.ShowText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Run one spec: its verdict, a diff, and the command that repeats each side.")
final class ShowCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Parameters(paramLabel = "SPEC", description = "The spec's path.")
  String spec = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = config.project(context);
    Show.Report shown = Show.run(project, spec, context);
    CompareRules rules = project.compare();
    json.print(
        terminal,
        () -> SpecJson.Shown.of(shown, ShowText.diff(shown.result(), rules)),
        () -> ShowText.print(terminal, shown, rules));
    return Exit.of(shown.passed());
  }
}

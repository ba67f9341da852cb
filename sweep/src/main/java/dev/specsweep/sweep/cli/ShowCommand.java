package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.engine.Showing;
import dev.specsweep.sweep.view.ShowText;
import dev.specsweep.sweep.view.Terminal;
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
    Showing.Report shown = Showing.run(project, spec, context);
    CompareRules rules = project.config().compare();
    json.print(
        terminal, () -> ShowText.json(shown, rules), () -> ShowText.print(terminal, shown, rules));
    Verdict verdict = shown.result().judgement().verdict();
    return Exit.of(verdict == Verdict.MATCH || verdict == Verdict.SKIP);
  }
}

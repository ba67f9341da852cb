package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.perf.measure.Budgets;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.config.PerfTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.GateJson;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep perf budget result.json",
    name = "budget",
    description = "Hold a result of `perf run --json` against the p95 and size ceilings.")
final class PerfBudgetCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Parameters(paramLabel = "RESULT", description = "The result's file.")
  String result = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Caller caller = context.caller();
    List<Budgets.Line> lines =
        Budgets.check(
            PerfTables.project(config.file(caller), caller).plan(),
            new Input(caller.resolve(result), result));
    boolean passed = lines.stream().allMatch(Budgets.Line::ok);
    json.print(
        terminal,
        () -> new GateJson.Budgeted(passed, lines),
        () ->
            lines.forEach(
                line ->
                    terminal.say(
                        (line.ok()
                                ? terminal.paint(Terminal.Ink.GREEN, "ok    ")
                                : terminal.paint(Terminal.Ink.RED, "FAIL  "))
                            + Escapes.printable(line.name() + ": " + line.detail()))));
    return Exit.of(passed);
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.engine.Checking;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.view.CheckText;
import dev.specsweep.sweep.view.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sweep, and compare with the record, which is never written.")
final class CheckCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin JsonOption json;

  @Option(
      names = "--allow-improved",
      description = "Pass if each moved row is now MATCH, or a DIFF of fewer lines.")
  boolean allowImproved;

  @Override
  public int run(Context context, Terminal terminal) {
    Checking.Report report =
        Checking.run(config.project(context), sweep.paths, sweep.workers(), context);
    json.print(
        terminal,
        () -> CheckText.json(report, allowImproved),
        () -> CheckText.print(terminal, report, allowImproved));
    return Exit.of(CheckText.passes(report, allowImproved));
  }
}

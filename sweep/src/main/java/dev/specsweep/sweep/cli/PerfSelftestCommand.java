package dev.specsweep.sweep.cli;

import dev.specsweep.gates.perf.compare.SelfComparison;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.PerfText;
import dev.specsweep.sweep.report.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    footer = "specsweep perf selftest --bin build/mylua",
    name = "selftest",
    description =
        "Show that on this machine the gate stays quiet on noise, and fires on a slowdown.")
final class PerfSelftestCommand implements Action {

  @Mixin PerfOptions options;
  @Mixin JsonOption json;

  @Mixin BinOption bin;

  @Override
  public int run(Context context, Terminal terminal) {
    SelfComparison result = options.perf(false, null, context, terminal).selftest(bin.executable());
    json.print(terminal, () -> result, () -> PerfText.print(terminal, result));
    return Exit.of(result.ok());
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.gates.perf.measure.PerfResult;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.PerfText;
import dev.specsweep.sweep.report.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep perf run --bin build/mylua --json",
    name = "run",
    description = "Time each case, in a fresh process for each sample. Exits 1 if one fails.")
final class PerfRunCommand implements Action {
  private enum Form {
    TEXT,
    JSON,
    BENCHER
  }

  @Mixin PerfOptions options;
  @Mixin JsonOption json;

  @Mixin BinOption bin;

  @Option(names = "--format", paramLabel = "FORM", description = "text, json or bencher.")
  String format = "text";

  @Option(
      names = "--inject-slowdown",
      paramLabel = "F",
      description = "Multiply the samples, and mark the result.")
  @Nullable Double slowdown;

  @Override
  public int run(Context context, Terminal terminal) {
    Form form = json.wanted ? Form.JSON : Flags.choice("--format", format, Form.class);
    PerfResult result = options.perf(false, slowdown, context, terminal).run(bin.executable());
    switch (form) {
      case JSON -> terminal.json(result.json());
      case BENCHER -> terminal.json(PerfResult.bencher(result.cases()));
      case TEXT -> PerfText.print(terminal, result);
    }
    return Exit.of(result.passed());
  }
}

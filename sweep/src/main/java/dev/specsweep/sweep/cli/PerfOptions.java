package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.command.perf.Perf;
import dev.specsweep.sweep.config.PerfTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.text.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that take samples. */
final class PerfOptions {
  @Mixin ConfigOption config;

  @Option(
      names = "--case",
      paramLabel = "GLOB",
      description = "Only the cases of these names; may be repeated.")
  List<String> cases = new ArrayList<>();

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "Measured processes for each side. Default: perf.samples, or 30.")
  @Nullable Integer samples;

  @Option(
      names = "--warmup",
      paramLabel = "N",
      description = "Processes before those. Default: perf.warmup, or 3.")
  @Nullable Integer warmup;

  @Option(names = "--pin", paramLabel = "CORE", description = "Run the cases on this core alone.")
  @Nullable Integer core;

  Perf perf(boolean smoke, @Nullable Double slowdown, Context context, Terminal terminal) {
    Perf.Request request =
        new Perf.Request(
            cases.stream().map(glob -> Flags.parse("--case", glob, Glob::parse)).toList(),
            Optional.ofNullable(samples),
            Optional.ofNullable(warmup),
            Optional.ofNullable(core),
            smoke,
            Optional.ofNullable(slowdown));
    return new Perf(
        PerfTables.project(config.file(context.caller()), context.caller()),
        request,
        context,
        terminal::progress);
  }
}

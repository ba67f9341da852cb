package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.hunt.Hunt;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.HuntText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.HuntJson;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep hunt --generate 'lua5.4 gen.lua {seed}' --budget 5m",
    description = "Try new programs, and keep a small one for each bug that they show.")
final class HuntCommand implements Action {
  private static final long LAST_SEED = 1L << 53;

  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin CpuOption cpu;
  @Mixin JsonOption json;

  @Option(
      names = "--generate",
      paramLabel = "CMD",
      description =
          "A shell command that prints one program for {seed}. Default: mutate the specs that pass.")
  @Nullable String generate;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Stop after this long. Default: 10m, unless --tries is given.")
  @Nullable String budget;

  @Option(names = "--tries", paramLabel = "N", description = "Stop after this many programs.")
  @Nullable Integer tries;

  @Option(names = "--seed", paramLabel = "N", description = "The first program's seed. Default: 1.")
  long seed = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the findings go. Default: found.")
  String out = "found";

  @Option(
      names = "--test",
      paramLabel = "CMD",
      description =
          "A program counts only if this shell command exits 0 on it, as {spec} or its last word.")
  @Nullable String test;

  @Override
  public int run(Context context, Terminal terminal) {
    if (seed < 0 || seed > LAST_SEED) {
      throw new Fault("--seed: " + seed + " is out of range; give a number from 0 to " + LAST_SEED);
    }
    Hunt.Request request =
        new Hunt.Request(
            Optional.ofNullable(generate),
            specs.filter(false),
            seed,
            tries == null ? LAST_SEED : Flags.positive("--tries", tries),
            Optional.ofNullable(budget == null && tries == null ? "10m" : budget)
                .map(time -> Flags.parse("--budget", time, Durations::parse)),
            context.caller().resolve(out),
            Optional.ofNullable(test));
    HuntText text = new HuntText(terminal, context.caller(), json.wanted);
    Hunt.Report report =
        Hunt.run(
            build.first(subjects.projects(context).stream().map(cpu::applyTo).toList(), context),
            request,
            context,
            text);
    json.print(terminal, () -> HuntJson.of(report, context.caller()), () -> text.ended(report));
    return context.interrupt().getAsBoolean()
        ? Exit.INTERRUPTED
        : Exit.of(report.findings().isEmpty());
  }
}

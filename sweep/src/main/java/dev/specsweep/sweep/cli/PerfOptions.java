package dev.specsweep.sweep.cli;

import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.Builder;
import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.measure.Sampler;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.sweep.config.Glob;
import dev.specsweep.sweep.config.PerfTables;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.view.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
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

  PerfProject project(Context context) {
    return PerfTables.project(config.file(context.caller()), context.caller());
  }

  Protocol protocol(PerfPlan plan, boolean smoke, @Nullable Double slowdown) {
    int measured = samples == null ? plan.samples() : samples;
    int before = warmup == null ? plan.warmup() : warmup;
    if (measured < 2 || before < 0 || Math.max(measured, before) > PerfTables.MOST_SAMPLES) {
      throw new Fault(
          "--samples and --warmup: too few or too many; give from 2, and from 0, to "
              + PerfTables.MOST_SAMPLES);
    }
    if (slowdown != null && !(slowdown > 0 && slowdown <= 1000)) {
      throw new Fault(
          "--inject-slowdown: " + slowdown + " is no factor; give one above 0, such as 2");
    }
    return new Protocol(
        plan.metric(),
        smoke ? 0 : before,
        smoke ? 1 : measured,
        smoke,
        Optional.ofNullable(slowdown),
        Optional.ofNullable(core));
  }

  /** Each build with only the selected cases. Every glob must select something. */
  List<Build> select(Build... builds) {
    List<Glob> globs =
        cases.stream().map(glob -> Flags.parse("--case", glob, Glob::parse)).toList();
    List<String> names =
        Stream.of(builds)
            .flatMap(build -> build.cases().stream())
            .map(PerfPlan.Case::name)
            .toList();
    if (names.isEmpty()
        || !globs.stream().allMatch(glob -> names.stream().anyMatch(glob::matches))) {
      throw new Fault(
          names.isEmpty()
              ? "there is no case, so nothing could fail; add a [[perf.case]]"
              : "--case selects nothing; the cases are " + String.join(", ", new TreeSet<>(names)));
    }
    return Stream.of(builds)
        .map(build -> build.only(name -> globs.isEmpty() || Glob.anyMatches(globs, name)))
        .toList();
  }

  /** Does some work with a builder and a sampler, which last as long as it does. */
  int with(
      PerfProject project,
      Context context,
      Terminal terminal,
      BiFunction<Builder, Sampler, Integer> work) {
    try (WorkFolder folder = WorkFolder.open(context.caller().environment());
        Sampler sampler =
            new Sampler(
                folder,
                project,
                Optional.ofNullable(core),
                context.interrupt(),
                terminal::progress)) {
      return work.apply(new Builder(project, folder, context.interrupt()), sampler);
    }
  }
}

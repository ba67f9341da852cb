package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Terminal;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep check --against origin/main",
    description = "Run the suite, and fail if a verdict differs from the record.")
final class CheckCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin CheckOptions options;
  @Mixin CpuOption cpu;
  @Mixin ShortCutsOption shortCuts;

  @Option(
      names = "--fail-fast",
      description = "Run the likeliest failures first, and stop at the first.")
  boolean failFast;

  @Option(names = "--failed", description = "Run only the specs that failed their last check.")
  boolean failed;

  @Option(
      names = "--changed",
      description = "Run only the specs that reach what changed since `cover` made its map.")
  boolean changed;

  @Option(
      names = "--preview",
      description =
          "Show what would move, though the header is not the record's. Never exits 0 then.")
  boolean preview;

  @Override
  public int run(Context context, Terminal terminal) {
    if (changed && (failed || options.against != null)) {
      throw new Fault(
          "--changed leaves specs out by itself; give it without --failed and --against");
    }
    List<Project> projects =
        SubjectOptions.projects(subjects.filesOfRecords(context), context).stream()
            .map(cpu::applyTo)
            .toList();
    return options.check(
        projects,
        context,
        terminal,
        tolerance ->
            Check.run(
                build.ofRecorded(projects, context),
                specs.filter(false),
                changed
                    ? Check.Narrowing.CHANGED
                    : failed ? Check.Narrowing.FAILED : Check.Narrowing.NONE,
                !shortCuts.none,
                new Check.Request(
                    tolerance,
                    failFast,
                    preview || cpu.time != null,
                    failFast ? Optional.of(List.of()) : Optional.empty()),
                context));
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.command.reduce.Reduce;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep reduce strings/pad.lua --out small.lua",
    description = "Shrink a failing spec to a small one that fails in the same way.")
final class ReduceCommand implements Action {
  private static final int MANY_LINES = 20;

  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin RepeatOption repeat;
  @Mixin CpuOption cpu;
  @Mixin JsonOption json;
  @Mixin TargetOptions spec;

  @Option(
      names = "--any-values",
      description = "Let the values that differ change, as a checksum does with every cut.")
  boolean anyValues;

  @Option(
      names = "--keep",
      paramLabel = "PATTERN",
      description = "A candidate counts only if the subject prints this.")
  @Nullable String keep;

  @Option(
      names = "--test",
      paramLabel = "CMD",
      description =
          "A candidate counts only if this shell command exits 0 on it, as {spec} or its last word.")
  @Nullable String test;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Keep the best result so far in this file. Default: print it at the end.")
  @Nullable String out;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Stop after this long. Default: 10m.")
  String budget = "10m";

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = cpu.applyTo(subjects.project(context));
    Target target = spec.target(List.of(project), context);
    Optional<Path> file =
        OutputFile.named("--out", out, context.caller(), Optional.of(project.config().file()));
    if (file.isPresent()
        && target.file().filter(given -> RealPaths.isSame(given, file.get())).isPresent()) {
      throw new Fault("--out: that is the file to reduce, which would be lost; name another");
    }
    Reduce.Request request =
        new Reduce.Request(
            target,
            file,
            Flags.parse("--budget", budget, Durations::parse),
            repeat.runs(),
            anyValues,
            Optional.ofNullable(keep)
                .map(pattern -> Flags.parse("--keep", pattern, UserPattern::compile)),
            Optional.ofNullable(test));
    Reduce.Report report =
        Reduce.run(build.first(project, context), request, context, terminal::progress);
    json.print(
        terminal,
        () -> SpecJson.Reduced.of(report),
        () -> terminal.program(file.isPresent() ? "" : report.reduced()));
    String why =
        switch (report.end()) {
          case MINIMAL -> "";
          case BUDGET -> ", when the budget ran out";
          case INTERRUPTED -> ", when it was interrupted";
        };
    terminal.tell(
        (file.isPresent() || json.wanted || report.reduced().endsWith("\n") ? "" : "\n")
            + "Reduced from "
            + Reduce.size(report.original())
            + " to "
            + Reduce.size(report.reduced())
            + " in "
            + Words.tries(report.tries())
            + why
            + (out == null ? "" : ": " + out)
            + "\n"
            + report.judgement());
    if (report.shown() < report.runs()) {
      terminal.tell("The spec failed so in " + report.shown() + " of " + report.runs() + " runs.");
    }
    if (report.keptValues() && report.reduced().lines().count() > MANY_LINES) {
      terminal.tell("If these values depend on the whole spec, --any-values can cut more.");
    } else if (!report.keptValues() && report.judgement().verdict() == Verdict.DIFF) {
      terminal.tell(
          "The wrong values were allowed to change, so this may be another difference, or no bug at all.");
    }
    return report.end() == Reduce.End.INTERRUPTED ? Exit.INTERRUPTED : Exit.DONE;
  }
}

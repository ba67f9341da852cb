package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.command.Verify;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.VerifyText;
import dev.specsweep.sweep.report.json.SweepJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep verify --jobs 1,4",
    description =
        "Find flaky specs, by running the suite at several worker counts and in different orders.")
final class VerifyCommand implements Action {

  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin BuildOption build;
  @Mixin JsonOption json;

  @Option(
      names = {"-j", "--jobs"},
      split = ",",
      paramLabel = "N",
      description = "The worker counts. Default: 1, and the cores.")
  List<Integer> jobs = new ArrayList<>();

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Sweep N times at each worker count. Default: 1.")
  int repeat = 1;

  @Override
  public int run(Context context, Terminal terminal) {
    Map<String, Verify.Report> reports =
        Verify.run(
            build.first(subjects.projects(context), context),
            specs.filter(false),
            counts(),
            repeat,
            context);
    boolean stable = reports.values().stream().allMatch(report -> report.unstable().isEmpty());
    json.print(
        terminal,
        reports,
        SweepJson.Verified::of,
        stable,
        () -> VerifyText.print(terminal, reports));
    return Exit.of(stable);
  }

  private List<Integer> counts() {
    List<Integer> counts =
        jobs.isEmpty() ? List.of(1, Math.max(2, Runtime.getRuntime().availableProcessors())) : jobs;
    counts.forEach(JobsOption::checked);
    return counts;
  }
}

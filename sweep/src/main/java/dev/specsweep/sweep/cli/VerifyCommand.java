package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Verification;
import dev.specsweep.sweep.view.Terminal;
import dev.specsweep.sweep.view.VerifyText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Sweep at several worker counts and in different orders, and name each row that moves.")
final class VerifyCommand implements Action {
  private static final int MOST_ROUNDS = 1000;

  @Mixin ConfigOption config;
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

  @Parameters(
      paramLabel = "PATH",
      description = "Specs, folders or globs. Default: the whole suite.")
  List<String> paths = new ArrayList<>();

  @Override
  public int run(Context context, Terminal terminal) {
    Verification.Report report =
        Verification.run(config.project(context), paths, rounds(), context);
    json.print(terminal, () -> VerifyText.json(report), () -> VerifyText.print(terminal, report));
    return Exit.of(report.unstable().isEmpty());
  }

  private List<Integer> rounds() {
    List<Integer> counts =
        jobs.isEmpty() ? List.of(1, Math.max(2, Runtime.getRuntime().availableProcessors())) : jobs;
    counts.forEach(JobsOption::checked);
    long rounds = (long) counts.size() * repeat;
    if (rounds < 2 || rounds > MOST_ROUNDS) {
      throw new Fault(
          "verify compares from 2 to "
              + MOST_ROUNDS
              + " sweeps, not "
              + rounds
              + "; give --jobs 1,4 or --repeat 2");
    }
    return Collections.nCopies(repeat, counts).stream().flatMap(List::stream).toList();
  }
}

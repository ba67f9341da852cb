package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of the commands that sweep once. */
final class SweepOptions {
  private static final int MOST_WORKERS = 1024;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "The number of workers. Default: the cores that this process may use.")
  int jobs = Runtime.getRuntime().availableProcessors();

  @Parameters(
      paramLabel = "PATH",
      description = "Specs, folders or globs. Default: the whole suite.")
  List<String> paths = new ArrayList<>();

  int workers() {
    return checked(jobs);
  }

  static int checked(int workers) {
    if (workers < 1 || workers > MOST_WORKERS) {
      throw new Fault(
          "--jobs: "
              + workers
              + " is out of range; give a number of workers from 1 to "
              + MOST_WORKERS);
    }
    return workers;
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The {@code -j} option. */
final class JobsOption {
  private static final int MOST_WORKERS = 1024;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "The number of workers. Default: the cores that this process may use.")
  @Nullable Integer given;

  /** The workers of any command. One that takes several counts may use the largest. */
  static int in(CommandLine.ParseResult command) {
    Object given =
        command.matchedOptionValue("--jobs", (Object) Runtime.getRuntime().availableProcessors());
    return checked(
        given instanceof List<?> counts
            ? counts.stream().mapToInt(Integer.class::cast).max().orElseThrow()
            : (Integer) given);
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

package dev.specsweep.gates.perf.receipt;

import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a comparison measured of one commit: git's tree entries for {@code perf.measured}, and the
 * plan.
 */
final class Fingerprint {
  private Fingerprint() {}

  static String of(PerfProject project, String commit) {
    Optional<PerfPlan> own = project.planAt(commit);
    Digest digest = new Digest().add(own.map(PerfPlan::digest).orElse(""));
    entries(project, commit, own.orElse(project.plan()).measured()).forEach(digest::add);
    return digest.hex();
  }

  private static List<String> entries(PerfProject project, String commit, List<String> paths) {
    String[] command =
        Stream.concat(Stream.of("ls-tree", "-r", "-z", commit, "--"), paths.stream())
            .toArray(String[]::new);
    return paths.isEmpty()
        ? List.of()
        : Arrays.stream(project.git().output(command).split("\0", 0))
            .filter(entry -> !entry.isEmpty() && !entry.endsWith("\t" + Receipt.NAME))
            .toList();
  }

  /** A path that names nothing would make every change look unmeasured. */
  static void requireMeasured(PerfProject project, String commit) {
    List<String> measured = project.planAt(commit).orElse(project.plan()).measured();
    if (measured.isEmpty()) {
      throw new Fault(
          "perf.measured is missing; under [perf], list the files and folders that a receipt stands for");
    }
    for (String path : measured) {
      if (entries(project, commit, List.of(path)).isEmpty()) {
        throw new Fault(
            "perf.measured: git has nothing at \""
                + path
                + "\"; give committed files and folders, not globs");
      }
    }
  }
}

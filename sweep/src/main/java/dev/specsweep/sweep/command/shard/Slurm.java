package dev.specsweep.sweep.command.shard;

import static java.util.Objects.requireNonNull;

import dev.specsweep.gates.git.Program;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.limits.os.OsText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The jobs of one sweep, through Slurm's own commands. */
final class Slurm {
  private final Caller caller;
  private final List<String> arguments;
  private final String name =
      "specsweep-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Set<String> jobs = new LinkedHashSet<>();

  Slurm(Caller caller, List<String> arguments) {
    this.caller = caller;
    this.arguments = arguments;
  }

  private Program.Reply run(String program, List<String> words) {
    return Program.run(caller, caller.folder(), program, words);
  }

  /**
   * Submits an array of these tasks, and gives its id. The config's arguments come first, so that
   * ours win.
   */
  String submit(String tasks, Path script) {
    List<String> words = new ArrayList<>(arguments);
    String logs = OsText.of(requireNonNull(script.getParent())).replace("%", "%%");
    words.addAll(
        List.of(
            "--parsable",
            "--no-requeue",
            "--job-name=" + name,
            "--array=" + tasks,
            "--output=" + logs + "/%a.log",
            OsText.of(script)));
    Program.Reply reply = run("sbatch", words);
    if (reply.code() != 0) {
      throw new Fault(
          "sbatch refused the job ("
              + reply.err()
              + "); check slurm.args, and that the cluster is up");
    }
    String id = reply.out().strip().split(";", -1)[0];
    jobs.add(id);
    return id;
  }

  /** The tasks that are waiting or running; empty if the controller does not answer. */
  Optional<Set<Integer>> active() {
    Program.Reply reply =
        run(
            "squeue",
            List.of("--noheader", "--array", "--all", "--name=" + name, "--format=%F %K"));
    Set<Integer> tasks = new HashSet<>();
    for (String line :
        reply.out().lines().map(String::strip).filter(it -> it.matches("\\d+ \\d+")).toList()) {
      jobs.add(line.substring(0, line.indexOf(' ')));
      tasks.add(Integer.valueOf(line.substring(line.indexOf(' ') + 1)));
    }
    return reply.code() == 0 ? Optional.of(tasks) : Optional.empty();
  }

  /**
   * Cancels what is left. Asking first finds a job whose sbatch was interrupted before it gave the
   * id.
   */
  void cancel() {
    if (caller.find("squeue", caller.searchPath()).isPresent()
        && !active().equals(Optional.of(Set.of()))
        && !jobs.isEmpty()) {
      run("scancel", List.copyOf(jobs));
    }
  }
}

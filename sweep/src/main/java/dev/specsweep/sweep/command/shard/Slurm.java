package dev.specsweep.sweep.command.shard;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Program;
import dev.specsweep.record.host.Caller;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The jobs of one sweep, through Slurm's own commands. */
final class Slurm {
  /**
   * What the queue says of a shard's latest task. Slurm forgets a task some minutes after its end.
   */
  enum State {
    ACTIVE,
    FAILED,
    COMPLETED
  }

  private static final Set<String> FAILURES =
      Set.of(
          "BOOT_FAIL",
          "CANCELLED",
          "DEADLINE",
          "FAILED",
          "NODE_FAIL",
          "OUT_OF_MEMORY",
          "PREEMPTED",
          "TIMEOUT");

  /** An array on a cluster, whose name is empty for the default one. */
  private record Array(String cluster, String id) {}

  private record Task(Array array, String index) {}

  private final Caller caller;
  private final List<String> arguments;
  private final String name =
      "specsweep-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Map<Integer, Task> tasks = new HashMap<>();

  Slurm(Caller caller, List<String> arguments) {
    // These variables filter what squeue lists, and what scancel ends.
    Map<String, String> environment = new HashMap<>(caller.environment());
    environment.keySet().removeIf(variable -> variable.matches("(SQUEUE|SCANCEL)_.*"));
    this.caller = new Caller(caller.folder(), environment);
    this.arguments = arguments;
  }

  private Program.Reply run(String program, String cluster, List<String> words) {
    return Program.run(
        caller,
        caller.folder(),
        program,
        Stream.concat(
                Stream.of("--clusters=" + cluster).filter(option -> !cluster.isEmpty()),
                words.stream())
            .toList());
  }

  /** The clusters that the user lets sbatch choose from. */
  private List<String> askedClusters() {
    Matcher option =
        Pattern.compile("(?:^| )(?:-M ?|--clusters?[= ])(\\S+)")
            .matcher(String.join(" ", arguments));
    return List.of(
        (option.find() ? option.group(1) : caller.environment().getOrDefault("SBATCH_CLUSTERS", ""))
            .split(",", -1));
  }

  /** The most tasks in one array. Its indices, from 1, must lie below MaxArraySize. */
  int longestArray() {
    int most = 1000;
    for (String cluster :
        caller.find("scontrol", caller.searchPath()).isPresent()
            ? askedClusters()
            : List.<String>of()) {
      Matcher limit =
          Pattern.compile("(MaxArraySize *= |max_array_tasks=)(\\d{1,9})")
              .matcher(run("scontrol", cluster, List.of("show", "config")).out());
      while (limit.find()) {
        most =
            Math.min(
                most,
                Integer.parseInt(limit.group(2)) - (limit.group(1).startsWith("Max") ? 1 : 0));
      }
    }
    return Math.max(1, most);
  }

  /**
   * Submits some shards as one array, and gives its id. The script's argument is the number of
   * shards before them. The config's arguments come first, so that ours win.
   */
  String submit(int first, int last, Path script) {
    List<String> words = new ArrayList<>(arguments);
    String logs = OsText.of(requireNonNull(script.getParent())).replace("%", "%%");
    words.addAll(
        List.of(
            "--parsable",
            "--no-requeue",
            "--job-name=" + name,
            "--array=1-" + (last - first + 1),
            "--output=" + logs + "/%A_%a.log",
            OsText.of(script),
            Integer.toString(first - 1)));
    Program.Reply reply = run("sbatch", "", words);
    Matcher job = Pattern.compile("(?m)^(\\d+)(?:;(\\S+))?$").matcher(reply.out());
    if (reply.code() != 0 || !job.find()) {
      throw new Fault(
          "sbatch refused the job ("
              + reply.err()
              + "); check slurm.args, and that the cluster is up");
    }
    Array array = new Array(Objects.requireNonNullElse(job.group(2), ""), job.group(1));
    IntStream.rangeClosed(first, last)
        .forEach(shard -> tasks.put(shard, new Task(array, Integer.toString(shard - first + 1))));
    return array.id;
  }

  /** The name of the log of a shard's latest task. */
  String log(int shard) {
    Task task = requireNonNull(tasks.get(shard));
    return task.array.id + "_" + task.index + ".log";
  }

  /** What a cluster has of this sweep; empty if it does not answer. */
  private Optional<Map<Task, State>> queue(String cluster) {
    Program.Reply reply =
        run(
            "squeue",
            cluster,
            List.of(
                "--noheader",
                "--array",
                "--all",
                "--states=all",
                "--name=" + name,
                "--format=%F %K %T"));
    Map<Task, State> states = new HashMap<>();
    reply
        .out()
        .lines()
        .map(line -> line.strip().split(" ", -1))
        .filter(fields -> fields.length == 3 && fields[0].matches("\\d+"))
        .forEach(
            fields ->
                states.put(
                    new Task(new Array(cluster, fields[0]), fields[1]),
                    fields[2].equals("COMPLETED")
                        ? State.COMPLETED
                        : FAILURES.contains(fields[2]) ? State.FAILED : State.ACTIVE));
    return reply.code() == 0 ? Optional.of(states) : Optional.empty();
  }

  private Stream<String> usedClusters() {
    return tasks.values().stream().map(task -> task.array.cluster).distinct();
  }

  /** The state of each shard that Slurm knows of; empty if a controller does not answer. */
  Optional<Map<Integer, State>> states() {
    Map<Task, State> all = new HashMap<>();
    for (String cluster : usedClusters().toList()) {
      Optional<Map<Task, State>> queue = queue(cluster);
      if (queue.isEmpty()) {
        return Optional.empty();
      }
      all.putAll(queue.get());
    }
    Map<Integer, State> states = new HashMap<>();
    tasks.forEach(
        (shard, task) ->
            Optional.ofNullable(all.get(task)).ifPresent(state -> states.put(shard, state)));
    return Optional.of(states);
  }

  /**
   * Cancels what is left. Asking first finds a job whose sbatch was interrupted before it gave the
   * id.
   */
  void cancel() {
    if (caller.find("squeue", caller.searchPath()).isEmpty()) {
      return;
    }
    for (String cluster :
        Stream.concat(usedClusters(), askedClusters().stream()).distinct().toList()) {
      List<String> jobs =
          queue(cluster)
              .map(queue -> queue.keySet().stream().filter(task -> queue.get(task) == State.ACTIVE))
              .orElseGet(
                  () -> tasks.values().stream().filter(task -> task.array.cluster.equals(cluster)))
              .map(task -> task.array.id)
              .distinct()
              .toList();
      if (!jobs.isEmpty()) {
        run("scancel", cluster, jobs);
      }
    }
  }
}

package dev.specsweep.sweep.command.shard;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.SlurmSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.text.ShellWords;
import dev.specsweep.sweep.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code run --slurm}: a job array of shards over a shared file system, and then their merge. */
public final class SlurmRun {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
  private static final Duration CONTROLLER_PATIENCE = Duration.ofMinutes(5);

  /** Each squeue is a call to a controller that the whole cluster shares. */
  private static final Duration LEAST_BETWEEN_QUERIES = Duration.ofSeconds(5);

  private static final Duration MOST_BETWEEN_QUERIES = Duration.ofMinutes(1);

  /** NFS may go on saying for a minute that a file is missing. */
  private static final Duration SETTLING = Duration.ofSeconds(75);

  private final Context context;
  private final Consumer<String> progress;
  private final Path folder;
  private final Slurm slurm;
  private final List<String> subjects;
  private final int count;
  private final int retries;
  private final Map<Integer, Integer> resubmitted = new HashMap<>();
  private final Map<Integer, Instant> lostSince = new HashMap<>();

  private SlurmRun(
      ConfigFile config,
      List<String> subjects,
      int count,
      Context context,
      Consumer<String> progress) {
    this.subjects = subjects;
    SlurmSettings settings = SlurmSettings.read(config);
    this.context = context;
    this.progress = progress;
    this.count = count;
    this.retries = settings.retries();
    this.slurm = new Slurm(context.caller(), settings.arguments());
    this.folder = config.state().prepareOwn("slurm");
  }

  /**
   * Sweeps on Slurm.
   *
   * @param options those of {@code run} to give each shard, and then its paths
   */
  public static Map<String, Run.Report> run(
      List<Project> projects,
      int count,
      int specs,
      List<String> options,
      Context context,
      Consumer<String> progress) {
    Project project = projects.get(0);
    ConfigFile config = project.config().file();
    if (count < 1 || count > Shard.MOST) {
      throw new Fault(
          "--slurm: "
              + count
              + " is out of range; give a number of shards from 1 to "
              + Shard.MOST);
    }
    if (project.config().environment().pass().stream().anyMatch(name -> name.startsWith("SLURM"))) {
      throw config.bad(
          "env",
          "pass",
          "Slurm's variables differ by shard, and would reach the record; pass none of them");
    }
    try (Workspace workspace = new Workspace(context)) {
      Collection<Ledger> ledgers = workspace.lock(Project.filesOf(projects), true).values();
      SlurmRun run =
          new SlurmRun(
              config, projects.stream().map(Project::name).toList(), count, context, progress);
      Folders.delete(run.folder);
      // Tasks of a killed sweep may still be running, and must not find their folders here.
      Path own = Folders.create(run.folder.resolve(Long.toString(System.currentTimeMillis())));
      TextFiles.write(own.resolve("job.sh"), run.script(config, own, options));
      try {
        run.attend(own, specs);
      } catch (RuntimeException e) {
        run.slurm.cancel();
        throw e;
      }
      List<Path> shards =
          IntStream.rangeClosed(1, count)
              .mapToObj(index -> own.resolve(Integer.toString(index)))
              .toList();
      for (Path shard : shards) {
        namesIn(shard);
        run.subjects.forEach(subject -> namesIn(shard.resolve(subject)));
      }
      Map<String, Run.Report> report = Merge.write(ledgers, shards, context);
      Folders.delete(run.folder);
      return report;
    }
  }

  /**
   * Slurm signals every process of a task that it ends, the specs too. Only a task whose shell
   * outlived its shard says that it is done, so such a signal cannot become a verdict.
   */
  private String script(ConfigFile config, Path own, List<String> options) {
    String classes =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> OsText.of(Caller.current().resolve(entry)))
            .collect(joining(File.pathSeparator));
    Stream<String> java =
        Stream.of(
            System.getProperty("java.home") + "/bin/java",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xms24m",
            "-Xmn12m",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classes,
            "dev.specsweep.sweep.cli.Main",
            "run");
    String out = ShellWords.quote(OsText.of(own)) + "/$shard";
    return "#!/bin/sh\nset -e\nshard=$(($1 + SLURM_ARRAY_TASK_ID))\ncd "
        + ShellWords.quote(OsText.of(context.caller().folder()))
        + "\n"
        + java.map(ShellWords::quote).collect(joining(" "))
        + (config.wasNamed() ? " -c " + ShellWords.quote(OsText.of(config.path())) : "")
        + " --shard $shard/"
        + count
        + " --out "
        + out
        + " -j \"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\" "
        + options.stream().map(ShellWords::quote).collect(joining(" "))
        + "\n: >"
        + out
        + ".done\n";
  }

  private void attend(Path own, int specs) {
    Instant started = Instant.now();
    Instant answered = started;
    Instant asked = started;
    List<String> jobs = new ArrayList<>();
    for (int first = 1, most = slurm.longestArray(); first <= count; first += most) {
      jobs.add(slurm.submit(first, Math.min(count, first + most - 1), own.resolve("job.sh")));
    }
    while (true) {
      Duration sofar = Duration.between(started, Instant.now());
      pause(sofar.dividedBy(20).plusMillis(300));
      Optional<Map<Integer, Slurm.State>> states = Optional.empty();
      if (Instant.now()
          .isAfter(
              asked.plus(
                  Collections.min(
                      List.of(
                          LEAST_BETWEEN_QUERIES.plus(sofar.dividedBy(10)),
                          MOST_BETWEEN_QUERIES))))) {
        asked = Instant.now();
        states = slurm.states();
        answered = states.isPresent() ? asked : answered;
      }
      Set<String> files = namesIn(own);
      List<Integer> left =
          IntStream.rangeClosed(1, count)
              .filter(index -> !files.contains(index + ".done"))
              .boxed()
              .toList();
      if (left.isEmpty()) {
        return;
      }
      if (Duration.between(answered, asked).compareTo(CONTROLLER_PATIENCE) > 0) {
        throw new Fault(
            "squeue has not answered for "
                + Durations.rounded(CONTROLLER_PATIENCE)
                + "; check the cluster, and sweep again");
      }
      states.ifPresent(
          known ->
              left.stream()
                  .filter(index -> isLost(index, known.get(index)))
                  .forEach(index -> submitAgain(own, index)));
      progress.accept(
          "job "
              + String.join(", ", jobs)
              + ": "
              + (count - left.size())
              + "/"
              + count
              + " shards, "
              + rowsSoFar(own)
              + "/"
              + specs
              + " specs");
    }
  }

  /**
   * Opening a folder also makes NFS ask its server again about the names that it found missing
   * there.
   */
  private static Set<String> namesIn(Path folder) {
    try {
      return Folders.list(folder).stream()
          .map(file -> String.valueOf(file.getFileName()))
          .collect(Collectors.toSet());
    } catch (IOException e) {
      throw Fault.io("read", folder, e);
    }
  }

  private boolean isLost(int index, Slurm.@Nullable State state) {
    if (state == Slurm.State.ACTIVE) {
      lostSince.remove(index);
      return false;
    }
    return state == Slurm.State.FAILED
        || Instant.now()
            .isAfter(lostSince.computeIfAbsent(index, it -> Instant.now()).plus(SETTLING));
  }

  private void pause(Duration wanted) {
    long until = System.nanoTime() + Math.min(wanted.toNanos(), LONGEST_PAUSE.toNanos());
    while (System.nanoTime() - until < 0) {
      if (context.interrupt().getAsBoolean()) {
        throw new Cancelled();
      }
      LockSupport.parkNanos(50_000_000);
    }
  }

  private void submitAgain(Path own, int index) {
    lostSince.remove(index);
    Path log = own.resolve(slurm.log(index));
    if (resubmitted.merge(index, 1, Integer::sum) > retries) {
      String output =
          Files.exists(log)
              ? TextFiles.read(log, OsText.of(log), RecordFormat.LARGEST)
              : "It left no log. Is this folder on a shared file system?";
      throw new Fault(
          "shard "
              + new Shard(index, count)
              + " failed "
              + Words.count(retries + 1, "time")
              + "; see "
              + context.caller().show(log)
              + Excerpt.last(new Transcript(new Ending.Exited(1), output, "")));
    }
    context
        .warn()
        .accept(
            "shard "
                + new Shard(index, count)
                + " failed or was lost, and is submitted again as job "
                + slurm.submit(index, index, own.resolve("job.sh")));
  }

  private long rowsSoFar(Path own) {
    return IntStream.rangeClosed(1, count)
        .boxed()
        .flatMap(
            index ->
                subjects.stream()
                    .map(subject -> own.resolve(index + "/" + subject).resolve(RunLog.ROWS)))
        .mapToLong(rows -> ProcFiles.read(OsText.of(rows)).chars().filter(c -> c == '\n').count())
        .sum();
  }
}

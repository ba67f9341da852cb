package dev.specsweep.sweep.command.shard;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.FolderLock;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.command.RecordUpdate;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweeps;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code run --shard}: sweeps one part into a folder, and leaves the record alone. */
public final class ShardRun {
  /** What may rightly differ between the machines of one sweep. */
  private static final Set<String> LOCAL =
      Set.of(Testbed.ENVIRONMENT, Testbed.ISOLATION, Testbed.FOLDERS);

  private ShardRun() {}

  /** Each named subject gets a folder of its name in {@code out}. */
  public static Map<String, Summary> run(
      List<Project> projects,
      RecordUpdate.Request request,
      Shard shard,
      Path out,
      Context context) {
    Project project = projects.get(0);
    Stopwatch stopwatch = new Stopwatch();
    String name = context.caller().show(out);
    Path suite = project.config().suite().root();
    if (RealPaths.lies(out, suite)
        && !RealPaths.lies(out, project.state().path())
        && !OsText.of(out).contains("/" + StateFolder.NAME + "/")) {
      throw new Fault(
          "--out: "
              + name
              + " is in the suite, which would then differ between shards; put it outside, or in "
              + StateFolder.NAME);
    }
    List<Target> targets = Specs.select(projects, request.filter(), context);
    try (WorkFolder work = context.openWorkFolder();
        FolderLock lock =
            FolderLock.tryPatiently(Folders.create(out), true)
                .orElseThrow(
                    () ->
                        new Fault(
                            "another shard is writing to " + name + "; give each its own --out"));
        Sweeps sweeps = new Sweeps("shard", stopwatch)) {
      stopwatch.forgetChildren();
      clear(out, name, project.config().file());
      // Other machines may share this checkout, and a kept tree's lock does not reach them.
      List<Testbed> testbeds =
          Testbed.open(work, targets, context, stopwatch, Testbed.TreeLife.TEMPORARY);
      Map<String, Map<String, String>> same = new HashMap<>();
      for (int i = 0; i < targets.size(); i++) {
        Project subject = targets.get(i).project();
        Scheduler scheduler = request.scheduler(testbeds.get(i), subject.record()::read);
        same.put(subject.name(), common(testbeds.get(i), targets.get(i).selection()));
        sweeps
            .add(
                scheduler,
                targets.get(i).selection(),
                new RunLog(Folders.create(out.resolve(subject.name()))))
            .log()
            .begin(
                sweeps.facts(scheduler, scheduler.testbed().fingerprint()),
                HostJson.of(HostFacts.read()));
      }
      sweeps.runShard("shard " + shard, shard::holds);
      return BySubject.map(
          sweeps.all(),
          sweep -> {
            Summary summary = sweep.summary();
            sweep.log().end(summary.figures());
            context
                .interrupt()
                .commit(
                    () ->
                        ShardFolder.seal(
                            sweep.log().folder(),
                            shard,
                            sweep.testbed().header(),
                            sweep.selection().full(),
                            requireNonNull(same.get(sweep.testbed().project().name())),
                            sweep.reference()));
            return summary;
          });
    }
  }

  /** Digests of all that the shards of one sweep must have in common. */
  private static Map<String, String> common(Testbed testbed, Selection selection) {
    Map<String, String> same = testbed.fingerprint();
    same.keySet().removeAll(LOCAL);
    same.put("selection", (selection.full() ? selection.wholeFiles() : selection).digest());
    return same;
  }

  /**
   * Empties the folder of an earlier shard, of all subjects, so that none of them is merged from an
   * older sweep. Any other folder is the user's.
   */
  private static void clear(Path out, String name, ConfigFile config) {
    try {
      List<Path> entries = Folders.list(out);
      List<Path> logs = config.subject().isEmpty() || isShard(out) ? List.of(out) : entries;
      for (Path log : logs) {
        if (!isShard(log)) {
          throw new Fault(
              "--out: " + name + " holds other files than a shard's; name an empty or new folder");
        }
      }
      logs.forEach(log -> Folders.delete(log.resolve(ShardFolder.MANIFEST)));
      entries.forEach(Folders::delete);
    } catch (IOException e) {
      throw Fault.io("read", out, e);
    }
  }

  private static boolean isShard(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    List<Path> entries = Folders.list(folder);
    return entries.isEmpty()
        || (Files.exists(folder.resolve(RunLog.MEASUREMENTS))
            && entries.stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .allMatch(file -> RunLog.owns(file) || file.contains(ShardFolder.MANIFEST)));
  }
}

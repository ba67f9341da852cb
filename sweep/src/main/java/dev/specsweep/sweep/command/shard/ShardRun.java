package dev.specsweep.sweep.command.shard;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.host.HostFacts;
import dev.specsweep.limits.os.FolderLock;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.Stopwatch;
import dev.specsweep.sweep.command.RecordUpdate;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.SlowSpecs;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code run --shard}: sweeps one part into a folder, and leaves the record alone. */
public final class ShardRun {
  /** What may rightly differ between the machines of one sweep. */
  private static final Set<String> LOCAL =
      Set.of(Testbed.ENVIRONMENT, Testbed.ISOLATION, Testbed.FOLDERS);

  private ShardRun() {}

  public static Summary run(
      Project project, RecordUpdate.Request request, Shard shard, Path out, Context context) {
    Stopwatch stopwatch = new Stopwatch();
    String name = context.caller().show(out);
    Path suite = project.config().suite().root();
    if (Folders.lies(out, suite)
        && !Folders.lies(out, project.state().path())
        && !OsText.of(out).contains("/" + StateFolder.NAME + "/")) {
      throw new Fault(
          "--out: "
              + name
              + " is in the suite, which would then differ between shards; put it outside, or in "
              + StateFolder.NAME);
    }
    Selection selection =
        RecordUpdate.select(project, request.paths(), request.failedOnly(), context);
    try (WorkFolder work = context.openWorkFolder();
        FolderLock lock =
            FolderLock.tryLock(Folders.create(out), true)
                .orElseThrow(
                    () ->
                        new Fault(
                            "another shard is writing to " + name + "; give each its own --out"))) {
      stopwatch.forgetChildren();
      clear(out, name);
      // Other machines may share this checkout, and a kept tree's lock does not reach them.
      Testbed testbed =
          Testbed.open(work, project, selection, context, stopwatch, Testbed.TreeLife.TEMPORARY);
      Scheduler scheduler = request.scheduler(testbed, project.record()::read);
      Map<String, String> same = testbed.fingerprint();
      same.keySet().removeAll(LOCAL);
      same.put("selection", (selection.full() ? selection.wholeFiles() : selection).digest());
      try (RunLog log = new RunLog(out)) {
        log.begin(Sweep.facts("shard", scheduler), HostJson.of(HostFacts.read()));
        Sweep sweep = new Sweep(scheduler, log, stopwatch);
        List<SpecId> own =
            SlowSpecs.first(
                project.state(), selection.specs().stream().filter(shard::holds).toList());
        Summary summary = sweep.runShard("shard " + shard, own, selection);
        log.end(summary.figures());
        context
            .interrupt()
            .commit(
                () ->
                    ShardFolder.seal(
                        out, shard, testbed.header(), selection.full(), same, sweep.reference()));
        return summary;
      }
    }
  }

  /** Empties the folder of an earlier shard. Any other is the user's. */
  private static void clear(Path out, String name) {
    try {
      List<Path> entries = Folders.list(out);
      if (!entries.stream()
              .map(entry -> String.valueOf(entry.getFileName()))
              .allMatch(file -> RunLog.owns(file) || file.contains(ShardFolder.MANIFEST))
          || (!entries.isEmpty() && Files.notExists(out.resolve(RunLog.MEASUREMENTS)))) {
        throw new Fault(
            "--out: " + name + " holds other files than a shard's; name an empty or new folder");
      }
      Folders.delete(out.resolve(ShardFolder.MANIFEST));
      entries.forEach(Folders::delete);
    } catch (IOException e) {
      throw Fault.io("read", out, e);
    }
  }
}

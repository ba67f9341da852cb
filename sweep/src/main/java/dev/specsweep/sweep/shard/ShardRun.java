package dev.specsweep.sweep.shard;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.FolderLock;
import dev.specsweep.limits.os.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Pass;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.engine.Recording;
import dev.specsweep.sweep.engine.SlowSpecs;
import dev.specsweep.sweep.engine.Stopwatch;
import dev.specsweep.sweep.engine.Summary;
import dev.specsweep.sweep.engine.Sweep;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Shortcuts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code run --shard}: sweeps one part into a folder, and leaves the record alone. */
public final class ShardRun {
  /** What may rightly differ between the machines of one sweep. */
  private static final Set<String> LOCAL = Set.of(Sweep.ENVIRONMENT, Sweep.ISOLATION);

  private ShardRun() {}

  public static Summary run(
      Project project, Recording.Request request, Shard shard, Path out, Context context) {
    Stopwatch stopwatch = new Stopwatch();
    String name = context.caller().show(out);
    Path suite = project.config().suite().root();
    if (Folders.lies(out, suite) && !OsText.of(out).contains("/" + StateFolder.NAME + "/")) {
      throw new Fault(
          "--out: "
              + name
              + " is in the suite, which would then differ between shards; put it outside, or in "
              + StateFolder.NAME);
    }
    Selection selection = Recording.select(project, request.paths(), request.failedOnly());
    try (WorkFolder work = WorkFolder.open(context.caller().environment());
        FolderLock lock =
            FolderLock.tryLock(Folders.create(out), true)
                .orElseThrow(
                    () ->
                        new Fault(
                            "another shard is writing to " + name + "; give each its own --out"))) {
      stopwatch.zero(true);
      clear(out, name);
      // Other machines may share this checkout, and a kept tree's lock does not reach them.
      Sweep sweep = new Sweep(work, project, selection.suite(), context, stopwatch, false);
      Shortcuts shortcuts =
          sweep.shortcuts(
              work,
              request.cache(),
              () ->
                  project
                      .record()
                      .read()
                      .map(SweepRecord::judgements)
                      .orElseGet(SweepRecord::bySpec));
      Map<String, String> same = sweep.fingerprint();
      same.keySet().removeAll(LOCAL);
      same.put("selection", selection.digest());
      try (RunLog log = new RunLog(out)) {
        Pass.begin(log, sweep, "shard", request.workers(), Map.of());
        Pass pass = new Pass(sweep, log, request.workers(), stopwatch);
        List<String> own =
            SlowSpecs.first(
                project.config().file().state(),
                selection.specs().stream().filter(shard::holds).toList());
        Summary summary = pass.run("shard " + shard, own, false, Observer.all(), shortcuts);
        log.end(summary.json());
        context
            .interrupt()
            .commit(
                () ->
                    ShardFolder.seal(
                        out, shard, sweep.header(), selection.full(), same, pass.reference()));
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

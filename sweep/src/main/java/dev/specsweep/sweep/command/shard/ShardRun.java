package dev.specsweep.sweep.command.shard;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.FolderLock;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.log.KeptOutput;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** {@code run --shard}: sweeps one part into a folder, and leaves the record alone. */
public final class ShardRun {

  private ShardRun() {}

  /** Each named subject gets a folder of its name in {@code out}. */
  public static Map<String, Summary> run(
      List<Project> projects, Run.Request request, Shard shard, Path out, Context context) {
    Project project = projects.get(0);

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
    // Other machines may share this checkout, and a kept tree's lock does not reach them.
    try (Workspace workspace = new Workspace(context, false, ReadListener.NONE);
        FolderLock lock =
            FolderLock.tryPatiently(Folders.create(out), true)
                .orElseThrow(
                    () ->
                        new Fault(
                            "another shard is writing to " + name + "; give each its own --out"))) {
      clear(out, name, project.config().file());
      List<Testbed> testbeds = workspace.prepare(projects, request.filter());
      try (Sweep sweep = workspace.sweep("shard", workspace.engine())) {
        Map<SubjectSweep, Map<String, String>> shares = new LinkedHashMap<>();
        for (Testbed testbed : testbeds) {
          SubjectSweep share =
              sweep.add(
                  testbed,
                  request.open(
                      testbed,
                      request.shortCuts() ? testbed.project().record().read() : Optional.empty()),
                  new RunLog(Folders.create(out.resolve(testbed.name()))));
          shares.put(share, common(testbed));
          sweep.begin(share, UnaryOperator.identity());
        }
        sweep.runShard("shard " + shard, shard::holds);
        Map<String, Summary> summaries = new LinkedHashMap<>();
        shares.forEach(
            (share, same) -> {
              Summary summary = share.summary();
              share
                  .log()
                  .end(summary.figures().masked(share.testbed().classifier().redactor()::output));
              context.interrupt().commit(() -> ShardFolder.seal(share, shard, same));
              summaries.put(share.testbed().name(), summary);
            });
        return summaries;
      }
    }
  }

  /** Digests of all that the shards of one sweep must have in common. */
  private static Map<String, String> common(Testbed testbed) {
    Map<String, String> same = testbed.inputs().portableDigests();
    Selection selection = testbed.selection();
    same.put(
        ShardFolder.SELECTION, (selection.full() ? selection.wholeFiles() : selection).digest());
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
                .allMatch(file -> RunLog.owns(file) || file.contains(ShardFolder.MANIFEST))
            && KeptOutput.isAllOwn(folder));
  }
}

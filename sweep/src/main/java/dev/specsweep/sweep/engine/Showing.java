package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Side;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.pool.Commands;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Run;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** {@code show}: runs one spec, and keeps all that there is to say about it. */
public final class Showing {
  /**
   * What came of it.
   *
   * @param repeat for each side that ran, a shell command that runs it again
   */
  public record Report(Result result, Map<Side, String> repeat) {}

  private Showing() {}

  public static Report run(Project project, String argument, Context context) {
    Selection selection = project.selectOne(argument);
    try (WorkFolder work = WorkFolder.open(context.caller().environment())) {
      Sweep sweep = new Sweep(work, project, selection.suite(), context, new Stopwatch());
      Result result = sweep.runOne(selection.specs().get(0));

      // The work folder goes when this command ends, so the commands must name lasting places.
      SweepConfig config = project.config();
      Path tree = config.suite().root();
      Path lasting = config.file().state().prepare("shown");
      Folders.delete(lasting);
      if (config.suite().overlay().isPresent()
          || config.suite().setup().isPresent()
          || !project.format().treeFiles().isEmpty()) {
        tree = lasting.resolve("suite");
        sweep.buildTreeIn(tree, selection.suite());
      }
      Map<Side, String> repeat = new EnumMap<>(Side.class);
      for (Side side : Side.values()) {
        Commands.Places places =
            new Commands.Places(
                OsText.of(tree), tree, new RunFolders(OsText.of(lasting.resolve(side.label()))));
        result
            .last(side)
            .ifPresent(
                run ->
                    repeat.put(side, repeat(sweep.rig().commands(), result.spec(), run, places)));
      }
      return new Report(result, repeat);
    }
  }

  private static String repeat(Commands commands, String spec, Run run, Commands.Places places) {
    RunFolders folders = places.folders();
    Stream.of(folders.home(), folders.tmp(), folders.cwd())
        .map(OsText::path)
        .forEach(Folders::create);
    run.launch()
        .files()
        .forEach(
            (name, content) ->
                TextFiles.replace(
                    Folders.create(OsText.path(folders.staged())).resolve(name),
                    OsText.decode(content)));
    return ShellWords.command(
        commands.forSpec(run.side(), run.launch(), spec, places), commands.passed());
  }
}

package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.engine.Recording;
import dev.specsweep.sweep.view.MoveText;
import dev.specsweep.sweep.view.SummaryText;
import dev.specsweep.sweep.view.Terminal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sweep the suite and write the record. With paths, only those rows change.")
final class RunCommand implements Action {
  private static final int MOVES_SHOWN = 20;

  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin JsonOption json;

  @Option(names = "--resume", description = "Go on with the last sweep, if it was interrupted.")
  boolean resume;

  @Option(names = "--failed", description = "Run only the specs whose rows are not MATCH.")
  boolean failed;

  @Option(names = "--no-cache", description = "Neither use nor store the reference's answers.")
  boolean noCache;

  @Option(names = "--list", description = "Print the selected specs, and run nothing.")
  boolean list;

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = config.project(context);
    if (list) {
      List<String> specs = Recording.select(project, sweep.paths, failed).specs();
      json.print(
          terminal,
          () -> Json.object("specs", specs),
          () -> specs.forEach(spec -> terminal.say(Escapes.field(spec))));
      return Exit.DONE;
    }
    Recording.Report report =
        Recording.run(
            project,
            new Recording.Request(sweep.paths, failed, resume, !noCache, sweep.workers()),
            context);
    json.print(
        terminal,
        () -> json(report, project.record()),
        () -> print(terminal, report, project.record()));
    return Exit.DONE;
  }

  private static Object json(Recording.Report report, RecordFolder record) {
    Map<String, @Nullable Object> json =
        Json.object(
            "record",
            OsText.of(record.verdicts()),
            "moved",
            report.moves().stream().map(Move::json).toList());
    json.putAll(report.summary().json());
    return json;
  }

  private static void print(Terminal terminal, Recording.Report report, RecordFolder record) {
    List<Move> moves = report.before().isPresent() ? MoveText.byKind(report.moves()) : List.of();
    moves.stream().limit(MOVES_SHOWN).forEach(move -> MoveText.print(terminal, move));
    if (!moves.isEmpty()) {
      terminal.say(
          moves.size() > MOVES_SHOWN ? "... and " + (moves.size() - MOVES_SHOWN) + " more\n" : "");
    }
    report
        .before()
        .filter(before -> !before.equals(report.header()))
        .ifPresent(
            before ->
                terminal.say(
                    "The header changed:" + before.contrast("was", report.header(), "now") + "\n"));
    SummaryText.print(terminal, report.summary());
    String change = report.before().isEmpty() ? "the first record" : Move.describe(moves);
    terminal.say("Wrote " + Escapes.printable(record.verdictsName()) + ": " + change + ".");
  }
}

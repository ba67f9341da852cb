package dev.specsweep.sweep.cli;

import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.report.MovesPage;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.report.MoveText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.RecordJson;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Say what moved between two records. Exits 1 if anything did.")
final class DiffCommand implements Action {

  @Mixin ConfigOption config;
  @Mixin PageFormatOption format;

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A record, its folder, or a git revision.")
  String older = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "The same. Default: the config's record.")
  @Nullable String newer;

  @Override
  public int run(Context context, Terminal terminal) {
    PageFormatOption.Form form = format.choose();
    Caller caller = context.caller();
    Supplier<Optional<ConfigFile>> file = () -> config.fileIfAny(context);
    SweepRecord before = RecordSource.read(Optional.of(older), caller, file);
    SweepRecord after = RecordSource.read(Optional.ofNullable(newer), caller, file);
    List<Move> moves = MoveText.byKind(Move.between(before, after));
    boolean comparable = before.header().entries().equals(after.header().entries());
    if (before.header().version() != after.header().version()) {
      terminal.warn("the records have different formats, so only their verdicts are compared");
    }
    if (!comparable) {
      terminal.warn(
          "the headers differ, so a move may be the settings' doing"
              + before.header().contrast("old", after.header(), "new"));
    }
    switch (form) {
      case JSON -> terminal.emit(Json.document(RecordJson.Diffed.of(moves, comparable)));
      case MARKDOWN -> terminal.emit(MovesPage.render(moves, comparable));
      case TEXT -> {
        moves.forEach(move -> MoveText.print(terminal, move));
        terminal.say((moves.isEmpty() ? "" : "\n") + Move.describe(moves));
      }
    }
    return Exit.of(moves.isEmpty());
  }
}

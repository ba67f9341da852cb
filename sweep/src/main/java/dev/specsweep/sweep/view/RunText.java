package dev.specsweep.sweep.view;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.engine.Recording;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a sweep that wrote the record did to it. */
public final class RunText {
  private static final int MOVES_SHOWN = 20;

  private RunText() {}

  public static Object json(Recording.Report report, RecordFolder record) {
    Map<String, @Nullable Object> json =
        Json.object(
            "record",
            OsText.of(record.verdicts()),
            "moved",
            report.moves().stream().map(Move::json).toList());
    json.putAll(report.summary().json());
    return json;
  }

  public static void print(Terminal terminal, Recording.Report report, RecordFolder record) {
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
    terminal.say(
        "Wrote "
            + Escapes.printable(record.verdictsName())
            + ": "
            + (report.before().isEmpty() ? "the first record" : Move.describe(moves))
            + ".");
  }
}

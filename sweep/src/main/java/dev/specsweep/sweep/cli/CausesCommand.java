package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.json.Json;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.Words;
import dev.specsweep.sweep.command.RecordSource;
import dev.specsweep.sweep.report.MoveText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.RecordJson;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Group the rows that are not MATCH by the shape of their cause, most files first.")
final class CausesCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin PageFormatOption format;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "List only the first N causes. Default: all.")
  int top = Integer.MAX_VALUE;

  @Parameters(
      arity = "0..1",
      paramLabel = "RECORD",
      description = "A record, its folder, or a git revision. Default: the config's.")
  @Nullable String name;

  @Override
  public int run(Context context, Terminal terminal) {
    PageFormatOption.Form form = format.choose();
    List<CauseGroup> all =
        CauseGroup.rank(
            RecordSource.read(
                Optional.ofNullable(name), context.caller(), () -> config.fileIfAny(context)));
    List<CauseGroup> causes = all.stream().limit(Flags.positive("--top", top)).toList();
    int rows = all.stream().mapToInt(cause -> cause.rows().size()).sum();
    switch (form) {
      case JSON ->
          terminal.emit(
              Json.document(
                  new RecordJson.Ranked(rows, causes.stream().map(RecordJson.Shape::of).toList())));
      case MARKDOWN -> terminal.emit(CauseGroup.markdown(causes));
      case TEXT -> {
        causes.forEach(cause -> print(terminal, cause));
        terminal.say(
            all.isEmpty()
                ? "Every row is MATCH."
                : Words.count(all.size(), "cause")
                    + " for "
                    + Words.count(rows, "row")
                    + " that did not match.");
      }
    }
    return Exit.DONE;
  }

  private static void print(Terminal terminal, CauseGroup cause) {
    terminal.say(
        terminal.paint(Terminal.Ink.BOLD, String.format(Locale.ROOT, "%5d  ", cause.rows().size()))
            + terminal.paint(cause.verdict())
            + " "
            + Escapes.escape(cause.shape()));
    MoveText.detail(terminal, "in", Escapes.escape(cause.mainGroups()));
    MoveText.detail(
        terminal,
        "as",
        Escapes.escape(
                cause.example().spec().name() + "  " + cause.example().judgement().cause().text())
            + "\n");
  }
}
